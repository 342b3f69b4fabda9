// Works out from a chart alone which inputs, actions and events it uses.
import type { Chart, ChartRule } from 'enum-fsm/chart';
import { matchName } from './names';
import { machinesIn, statesIn } from './path';
import { conditionOf } from './rules';

export type Input =
  | { name: string; kind: 'flag' }
  | { name: string; kind: 'number'; min: number; max: number; step: number }
  | { name: string; kind: 'choice'; choices: string[] };

const NAME = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$]*`;
const NUMBER = String.raw`-?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const OPERAND = new RegExp(String.raw`(${NUMBER})|${NAME}\s*\(|(${NAME})`, 'gu');

function rulesIn(chart: Chart): ChartRule[] {
  return statesIn(chart).flatMap((state) => state.rules ?? []);
}

export function actionsIn(chart: Chart): string[] {
  const lists = statesIn(chart).flatMap(({ enter, update, exit }) => [enter, update, exit]);
  return [...new Set(lists.flatMap((list) => list ?? []))];
}

export function eventsIn(chart: Chart): string[] {
  return [...new Set(rulesIn(chart).flatMap((rule) => ('event' in rule ? rule.event : [])))];
}

/** An input that is compared gets a range around the numbers that it is compared with. */
export function inputsIn(chart: Chart): Input[] {
  const uses = new Map<string, { numbers?: number[]; choices?: string[] }>();
  const usageOf = (name: string): { numbers?: number[]; choices?: string[] } => {
    const key = matchName(name, [...uses.keys()]) ?? name;
    const found = uses.get(key) ?? {};
    if (matchName(name, ['time', 'finished']) === undefined) uses.set(key, found);
    return found;
  };
  const read = (condition: string): void => {
    for (const clause of condition.split(/&&|\|\|/)) {
      const operands = [...clause.matchAll(OPERAND)];
      const numbers = operands.flatMap(([, number]) => (number ? Number(number) : []));
      for (const [, , name] of operands) {
        const input = name === undefined ? {} : usageOf(name);
        if (/[<>=,]/.test(clause)) (input.numbers ??= []).push(...numbers.filter(Number.isFinite));
      }
    }
  };
  // A lone input may be spelled in any way, as in `Saw target`.
  const isLone = (condition: string): boolean => /^\p{L}[^<>=!&|(),]*$/u.test(condition);

  for (const rule of [...rulesIn(chart), ...machinesIn(chart).flatMap((it) => it.entry ?? [])]) {
    const condition = conditionOf(rule);
    if (condition === undefined) continue;
    if (!isLone(condition)) read(condition);
    else if ('switch' in rule) (usageOf(condition).choices ??= []).push(...Object.keys(rule.cases));
    else usageOf(condition);
  }
  return [...uses].map(([name, { numbers, choices = [] }]): Input => {
    if (numbers)
      return {
        name,
        kind: 'number',
        ...rangeAround([...numbers, ...choices.map(Number).filter(Number.isFinite)]),
      };
    const isFlag = choices.every((choice) => choice === 'true' || choice === 'false');
    return isFlag
      ? { name, kind: 'flag' }
      : { name, kind: 'choice', choices: [...new Set(choices)] };
  });
}

function rangeAround(numbers: number[]): { min: number; max: number; step: number } {
  const reach = 2 * Math.max(0, ...numbers.map(Math.abs)) || 10;
  const step = Math.min(10 ** Math.floor(Math.log10(reach / 10)), 1);
  const max = Math.ceil(reach / step) * step;
  return { min: numbers.some((number) => number <= 0) ? -max : 0, max, step };
}
