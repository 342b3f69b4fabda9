// What a condition is made of, as the library's parser sees it. The package does not export that.
import {
  ExpressionError,
  parseExpression,
  parseTerms,
  type Expression,
} from '../../../src/chart/expression';

/** One place where a condition names an input. */
export interface Mention {
  name: string;
  /** Those of the comparison or call that it stands in. `undefined` if only its truth counts. */
  numbers?: number[];
}

/** Words that mean something in other languages. As inputs, they would hide the mistake. */
const FOREIGN = /^(not|and|or|true|false)$/i;

/** `undefined` if the parser refuses the text. Loading the chart is what reports that. */
function tryParsing<Result>(parse: (text: string) => Result, text: string): Result | undefined {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

function operandsOf(expression: Expression): readonly Expression[] {
  if ('operands' in expression) return expression.operands;
  if ('operand' in expression) return [expression.operand];
  return 'left' in expression ? [expression.left, expression.right] : [];
}

function isChain({ kind }: Expression): boolean {
  return kind === '&&' || kind === '||';
}

function isTruthValue(expression: Expression): boolean {
  return expression.kind === '!' || 'left' in expression || isChain(expression);
}

function numbersIn(expression: Expression): number[] {
  if (expression.kind === 'number') return [expression.value].filter(Number.isFinite);
  return isChain(expression) ? [] : operandsOf(expression).flatMap(numbersIn);
}

function mentionsWithin(expression: Expression, around: number[] | undefined): Mention[] {
  const inOperands = (numbers: number[] | undefined): Mention[] =>
    operandsOf(expression).flatMap((operand) => mentionsWithin(operand, numbers));
  if (expression.kind === 'name') return [{ name: expression.name, numbers: around }];
  if (expression.kind === '!') return inOperands(around);
  if (isChain(expression)) return inOperands(undefined);
  // What is compared with a truth value is one itself, as `Armed` is in `(heat > 5) == Armed`.
  const isEquality = expression.kind === '==' || expression.kind === '!=';
  if (isEquality && operandsOf(expression).some(isTruthValue)) return inOperands(undefined);
  return inOperands(around ?? numbersIn(expression));
}

/** A condition that does not parse has none. */
export function mentionsIn(condition: string): Mention[] {
  const tree = tryParsing(parseExpression, condition);
  return tree ? mentionsWithin(tree, undefined).filter(({ name }) => !FOREIGN.test(name)) : [];
}

export function namesIn(condition: string): string[] {
  return [...new Set(mentionsIn(condition).map(({ name }) => name))];
}

export function isLoneInput(condition: string): boolean {
  return tryParsing(parseExpression, condition)?.kind === 'name';
}

function termsOf(condition: string): string[][] {
  return tryParsing(parseTerms, condition) ?? [[condition.trim()]];
}

/** What `&&` and `||` join, outside all brackets. */
export function partsOf(condition: string): string[] {
  return termsOf(condition).flat();
}

/** What `||` joins, outside all brackets. */
export function alternativesOf(condition: string): string[] {
  return termsOf(condition).map((terms) => terms.join(' && '));
}
