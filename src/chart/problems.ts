import { quote } from '../seam/index.js';
import { nearest } from './names.js';

/** One fault in a table or chart. */
export interface ChartProblem {
  /** What is wrong, with the suggestion but without the place. */
  readonly message: string;
  /** The `file` that the parser was given. */
  readonly file: string | undefined;
  /** Counted from 1. A chart that was never text has no lines. */
  readonly line: number | undefined;
  /** The place in the JSON form, as in `states.patrol.rules[0].to`. */
  readonly path: string | undefined;
  /** The nearest known name. */
  readonly suggestion: string | undefined;
}

/** More than this would be slow to suggest names for, and too much to read. */
const MOST_SHOWN = 100;

/** Thrown for a bad table or chart, of which nothing has then been applied. */
export class ChartError extends Error {
  override readonly name = 'ChartError';

  constructor(
    /** Every fault that was found. */
    readonly problems: readonly ChartProblem[],
  ) {
    const lines = problems.slice(0, MOST_SHOWN).map(format);
    if (problems.length > MOST_SHOWN)
      lines.push(`…and ${String(problems.length - MOST_SHOWN)} more.`);
    super(lines.join('\n'));
  }
}

function format({ file = 'chart', line, path, message }: ChartProblem): string {
  if (line !== undefined) return `${file}:${String(line)}: ${message}`;
  return path ? `${file}, at ${path}: ${message}` : `${file}: ${message}`;
}

/** The path to a member. */
function member(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${String(key)}]`;
  if (!/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}

/** Which line of its file each object of a parsed chart, and each of their members, stands on. */
export class Lines {
  private readonly members = new WeakMap<object, Map<string | number, number>>();

  constructor(readonly file?: string) {}

  /** Gives an object a member. It is defined rather than assigned, as the key may be `__proto__`. */
  put(owner: object, key: string, value: unknown, line: number): void {
    Object.defineProperty(owner, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
    this.set(owner, key, line);
  }

  append<Item>(list: Item[], item: Item, line: number): void {
    this.set(list, list.push(item) - 1, line);
  }

  get(owner: unknown, key: string | number): number | undefined {
    return this.members.get(owner as object)?.get(key);
  }

  private set(owner: object, key: string | number, line: number): void {
    this.members.set(
      owner,
      (this.members.get(owner) ?? new Map<string | number, number>()).set(key, line),
    );
  }
}

/** A value in a chart, and the way to it. */
export class Place<Value = unknown> {
  constructor(
    readonly value: Value,
    readonly parent?: Place,
    readonly key: string | number = '',
  ) {}

  get path(): string {
    return this.parent ? member(this.parent.path, this.key) : '';
  }

  at<Key extends keyof NonNullable<Value> & (string | number)>(
    key: Key,
  ): Place<NonNullable<Value>[Key]> {
    const owner = this.value as NonNullable<Value>;
    return new Place(
      (Object.hasOwn(owner, key) ? owner[key] : undefined) as NonNullable<Value>[Key],
      this,
      key,
    );
  }
}

/** The places of an array's items, or of an object's members. Nothing, if there is no value. */
export function within<Item>(
  place: Place<readonly Item[] | Record<string, Item> | undefined>,
): Place<Item>[] {
  const { value = [] } = place;
  const keys = Array.isArray(value) ? Array.from(value.keys()) : Object.keys(value);
  return keys.map((key) => new Place((value as Record<string, Item>)[key] as Item, place, key));
}

/** Collects faults, so that one error can list them all. */
export class Report {
  private readonly problems: ChartProblem[] = [];

  constructor(readonly lines: Lines) {}

  /** `where` is a place in the chart, a line, or nothing for the file as a whole. */
  add(where: Place | number | undefined, message: string, suggestion?: string): void {
    this.problems.push({
      message: suggestion === undefined ? message : `${message} Did you mean ${quote(suggestion)}?`,
      file: this.lines.file,
      line: typeof where === 'number' ? where : this.lineOf(where),
      path: where instanceof Place ? where.path : undefined,
      suggestion,
    });
  }

  unknown(where: Place | number, what: string, name: string, known: Iterable<string>): void {
    const suggestion = this.problems.length < MOST_SHOWN ? nearest(name, known) : undefined;
    this.add(where, `unknown ${what} ${excerpt(name)}.`, suggestion);
  }

  /** For a fault after which there is no reading on. */
  abort(where: Place | number | undefined, message: string): never {
    this.add(where, message);
    throw this.error();
  }

  throwIfAny(): void {
    if (this.problems.length) throw this.error();
  }

  private error(): ChartError {
    return new ChartError(this.problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  }

  private lineOf(place: Place | undefined): number | undefined {
    return (
      place?.parent && (this.lines.get(place.parent.value, place.key) ?? this.lineOf(place.parent))
    );
  }
}

/** A user's text in quotes, cut to a length that a message can bear. */
export function excerpt(text: string): string {
  return quote(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
