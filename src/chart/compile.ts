import { checkNotAsync, type Visit } from '../seam/index.js';
import type { Comparison, Expression } from './expression.js';

export type Reader = (visit: Visit) => unknown;
type NumberReader = (visit: Visit) => number;

const COMPARISONS: Record<Comparison, (left: NumberReader, right: NumberReader) => Reader> = {
  '<': (left, right) => (visit) => left(visit) < right(visit),
  '<=': (left, right) => (visit) => left(visit) <= right(visit),
  '>': (left, right) => (visit) => left(visit) > right(visit),
  '>=': (left, right) => (visit) => left(visit) >= right(visit),
  '==': (left, right) => (visit) => left(visit) === right(visit),
  '!=': (left, right) => (visit) => left(visit) !== right(visit),
};

/** Turns an expression into closures. `lookUp` gives the input that a name stands for. */
export function compile(expression: Expression, lookUp: (name: string) => Reader): Reader {
  const inner = (operand: Expression): NumberReader => compile(operand, lookUp) as NumberReader;
  switch (expression.kind) {
    case 'number': {
      const { value } = expression;
      return () => value;
    }
    case 'name':
      return refusingPromises(lookUp(expression.name));
    case '!': {
      const operand = inner(expression.operand);
      return (visit) => !operand(visit);
    }
    case '&&':
    case '||':
      return shortCircuit(expression.operands.map(inner), expression.kind === '||');
    case 'min':
    case 'max':
      return extreme(expression.operands.map(inner), expression.kind === 'max');
    default:
      return COMPARISONS[expression.kind](inner(expression.left), inner(expression.right));
  }
}

export function refusingPromises(input: Reader): Reader {
  return (visit) => {
    const value = input(visit);
    if (typeof value === 'object') checkNotAsync(visit, value);
    return value;
  };
}

/** Stops at the first operand whose truth is `decisive`. */
function shortCircuit(operands: readonly Reader[], decisive: boolean): Reader {
  return (visit) => {
    for (const operand of operands) if (!!operand(visit) === decisive) return decisive;
    return !decisive;
  };
}

function extreme(operands: readonly NumberReader[], isMax: boolean): Reader {
  return (visit) => {
    let result = isMax ? -Infinity : Infinity;
    for (const operand of operands)
      result = isMax ? Math.max(result, operand(visit)) : Math.min(result, operand(visit));
    return result;
  };
}
