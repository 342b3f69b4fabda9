import { MAX_DEPTH } from './format.js';
import { excerpt } from './problems.js';

export type Comparison = '<' | '<=' | '>' | '>=' | '==' | '!=';

/** Chains are flat lists, so that only brackets and `!` make a tree deep. */
export type Expression =
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: '!'; readonly operand: Expression }
  | { readonly kind: '&&' | '||' | 'min' | 'max'; readonly operands: readonly Expression[] }
  | { readonly kind: Comparison; readonly left: Expression; readonly right: Expression };

export class ExpressionError extends Error {}

const NUMBER = /^-?\.?\d/;
const NAME = /^[\p{L}_$]/u;
const TOKEN =
  /-?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?|[\p{L}_$][\p{L}\p{M}\p{N}_$]*|&&|\|\||[<>=!]=|\S/gu;

/** Operators of other languages, and how a condition writes them. */
const FOREIGN: readonly (readonly [foreign: RegExp, operator: string])[] = [
  [/!==|<>|~=|≠|(?<=\s)is\s+not(?=\s)/i, '!='],
  [/=<|≤/, '<='],
  [/=>|≥/, '>='],
  [/(?<![^\s(!&|])not(?=[\s(])/i, '!'],
  [/(?<=[\s)])or(?=[\s(!])|(?<!\|)\|(?!\|)/i, '||'],
  [/(?<=[\s)])and(?=[\s(!])|(?<!&)&(?!&)/i, '&&'],
  [/===|(?<![<>=!])=(?!=|$)|(?<=\s)is(?=\s)/i, '=='],
];

/** For a condition that does not parse: a sentence on the operator that was probably meant. */
export function operatorHint(text: string): string | undefined {
  for (const [foreign, operator] of FOREIGN) {
    const found = foreign.exec(text)?.[0];
    if (found) return `Write ${operator} instead of ${excerpt(found)}.`;
  }
  return undefined;
}

/** Full-width signs and digits as ASCII. Letters stay, so that a name is found as it is written. */
function withPlainSigns(text: string): string {
  return text.replace(/(?<![\p{L}\p{M}\p{N}_$])\p{N}+|[^\p{L}\p{M}\p{N}＿＄]/gu, (signs) =>
    signs.normalize('NFKC'),
  );
}

/** Parses a condition, or throws an `ExpressionError`. */
export function parseExpression(text: string): Expression {
  const parser = new Parser(withPlainSigns(text).match(TOKEN) ?? []);
  const expression = parser.or(0);
  parser.expect(undefined);
  return expression;
}

/**
 * The terms that `&&` and `||` join outside all brackets, as they are written, in one list for each
 * alternative. The playground judges them one by one. Throws an `ExpressionError`.
 */
export function parseTerms(condition: string): string[][] {
  const text = withPlainSigns(condition);
  const tokens = Array.from(text.matchAll(TOKEN));
  const parser = new Parser(tokens.map(([token]) => token));
  const position = (): number => tokens[parser.index]?.index ?? text.length;
  const term = (): string => {
    const start = position();
    parser.equality(0);
    return text.slice(start, position()).trimEnd();
  };
  const alternatives = parser.list('||', () => parser.list('&&', term));
  parser.expect(undefined);
  return alternatives;
}

class Parser {
  /** Of the next token. */
  index = 0;

  constructor(private readonly tokens: readonly string[]) {}

  or(depth: number): Expression {
    return this.chain('||', () => this.chain('&&', () => this.equality(depth)));
  }

  expect(token: string | undefined): void {
    if (this.tokens[this.index] !== token)
      this.fail(token ? `"${token}"` : 'an operator such as && or ==');
    this.index++;
  }

  list<Item>(separator: string, item: () => Item): [Item, ...Item[]] {
    const items: [Item, ...Item[]] = [item()];
    while (this.take(separator)) items.push(item());
    return items;
  }

  equality(depth: number): Expression {
    return this.compare(['==', '!='], () =>
      this.compare(['<', '<=', '>', '>='], () => this.unary(depth)),
    );
  }

  private chain(kind: '&&' | '||', operand: () => Expression): Expression {
    const operands = this.list(kind, operand);
    return operands.length > 1 ? { kind, operands } : operands[0];
  }

  private compare(kinds: readonly Comparison[], operand: () => Expression): Expression {
    const left = operand();
    const kind = kinds.find((candidate) => this.take(candidate));
    if (!kind) return left;
    const right = operand();
    if (kinds.some((other) => this.take(other)))
      throw new ExpressionError('comparisons cannot be chained. Join them with &&');
    return { kind, left, right };
  }

  private unary(depth: number): Expression {
    if (depth > MAX_DEPTH)
      throw new ExpressionError(
        `it is nested deeper than the limit of ${String(MAX_DEPTH)} levels`,
      );
    if (this.take('!')) return { kind: '!', operand: this.unary(depth + 1) };
    if (this.take('(')) {
      const inner = this.or(depth + 1);
      this.expect(')');
      return inner;
    }
    const token = this.tokens[this.index] ?? '';
    if (!NUMBER.test(token) && !NAME.test(token)) this.fail('an input or a number');
    this.index++;
    if (NUMBER.test(token)) return { kind: 'number', value: Number(token) };
    return this.take('(') ? this.call(token, depth + 1) : { kind: 'name', name: token };
  }

  private call(name: string, depth: number): Expression {
    const kind = name.toLowerCase();
    if (kind !== 'min' && kind !== 'max')
      throw new ExpressionError(`${excerpt(name)} cannot be called. Only min and max can`);
    const operands = this.list(',', () => this.or(depth));
    this.expect(')');
    return { kind, operands };
  }

  private take(token: string): boolean {
    if (this.tokens[this.index] !== token) return false;
    this.index++;
    return true;
  }

  private fail(wanted: string): never {
    const found = this.tokens[this.index];
    throw new ExpressionError(
      `expected ${wanted}, but found ${found === undefined ? 'the end' : excerpt(found)}`,
    );
  }
}
