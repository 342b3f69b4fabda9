import { MAX_DEPTH, TOO_DEEP } from './format.js';
import { excerpt, type Report } from './problems.js';

/** A nested machine takes four levels of JSON, and the innermost rules a few more. */
const MAX_JSON_DEPTH = MAX_DEPTH * 4 + 8;
const LITERAL = /true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;

/** Reads JSON. Unlike `JSON.parse`, it notes lines, reports repeated keys and limits depth. */
export function readJson(text: string, report: Report): unknown {
  const reader = new JsonReader(text, report);
  const value = reader.value(0);
  if (reader.peek()) reader.expected('the end of the file');
  return value;
}

class JsonReader {
  private index = 0;
  private line = 1;

  constructor(
    private readonly text: string,
    private readonly report: Report,
  ) {}

  value(depth: number): unknown {
    if (depth > MAX_JSON_DEPTH) this.report.abort(this.line, TOO_DEEP);
    if (this.take('{')) return this.object(depth + 1);
    if (this.take('[')) return this.array(depth + 1);
    if (this.peek() === '"') return this.string();
    LITERAL.lastIndex = this.index;
    const literal = LITERAL.exec(this.text)?.[0] ?? this.expected('a value');
    this.index += literal.length;
    return JSON.parse(literal);
  }

  /** The next character that is not a space, or `''` at the end. */
  peek(): string {
    for (; ; this.index++) {
      const character = this.text.charAt(this.index);
      if (character === '\n') this.line++;
      else if (character !== ' ' && !/\s/.test(character)) return character;
    }
  }

  expected(what: string): never {
    const next = this.peek();
    const rest = this.text.slice(this.index, this.index + 20).replace(/\n.*/s, '');
    const found = next ? excerpt(rest) : 'the end of the file';
    return this.report.abort(
      this.line,
      `invalid JSON: expected ${what}, but found ${found}.${this.hintFor(next)}`,
    );
  }

  private hintFor(next: string): string {
    if (next === '/' || next === '#') return ' JSON has no comments.';
    if (/['‘’“”]/.test(next)) return ' JSON needs straight double quotes.';
    const isAfterComma = this.text.slice(0, this.index).trimEnd().endsWith(',');
    return isAfterComma && /[}\]]/.test(next) ? ' Remove the comma before it.' : '';
  }

  private object(depth: number): object {
    const object = {};
    if (this.take('}')) return object;
    do {
      if (this.peek() !== '"') this.expected('a key in double quotes');
      const { line } = this;
      const key = this.string();
      if (!this.take(':')) this.expected('":"');
      if (Object.hasOwn(object, key)) this.report.add(line, `key ${excerpt(key)} is repeated.`);
      this.report.lines.put(object, key, this.value(depth), line);
    } while (this.take(','));
    return this.take('}') ? object : this.expected('"," or "}"');
  }

  private array(depth: number): unknown[] {
    const array: unknown[] = [];
    if (this.take(']')) return array;
    do {
      this.peek();
      const { line } = this;
      this.report.lines.append(array, this.value(depth), line);
    } while (this.take(','));
    return this.take(']') ? array : this.expected('"," or "]"');
  }

  private string(): string {
    const { text, index: start } = this;
    let end = start + 1;
    while (end < text.length && text[end] !== '"' && text[end] !== '\n')
      end += text[end] === '\\' ? 2 : 1;
    this.index = end + 1;
    try {
      return JSON.parse(text.slice(start, end + 1)) as string;
    } catch {
      return this.report.abort(
        this.line,
        'invalid JSON: a string is not closed, or holds a tab or a bad escape.',
      );
    }
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.index++;
    return true;
  }
}
