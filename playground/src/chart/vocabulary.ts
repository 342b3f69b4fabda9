// Works out from a chart alone which inputs, actions and events it uses.
import { matchName, type Chart } from 'enum-fsm/chart';
import { conditionsIn } from './conditions';
import { statesIn } from './path';

/** One that is neither compared nor has cases is on or off. */
export interface Input {
  name: string;
  /** What it is compared with. `undefined` if it never is. */
  numbers?: number[];
  /** What a switch looks it up in. */
  cases: string[];
}

export const BUILT_INS = ['time', 'finished'];

const NAME = String.raw`[\p{L}_$][\p{L}\p{M}\p{N}_$]*`;
const NUMBER = String.raw`-?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const OPERAND = new RegExp(String.raw`(${NUMBER})|${NAME}\s*\(|(${NAME})`, 'gu');
/** Words that mean something in other languages. As inputs, they would hide the mistake. */
const FOREIGN = /(^|\s)(not|and|or|true|false)(\s|$)/i;

export function actionsIn(chart: Chart): string[] {
  const lists = statesIn(chart).flatMap(({ enter, update, exit }) => [enter, update, exit]);
  return [...new Set(lists.flatMap((list) => list ?? []))];
}

export function vocabularyIn(chart: Chart | undefined): { inputs: string[]; actions: string[] } {
  if (!chart) return { inputs: [], actions: [] };
  return { inputs: inputsIn(chart).map(({ name }) => name), actions: actionsIn(chart) };
}

export function eventsIn(chart: Chart): string[] {
  const rules = statesIn(chart).flatMap((state) => state.rules ?? []);
  return [...new Set(rules.flatMap((rule) => ('event' in rule ? rule.event : [])))];
}

/** A lone input may be spelled in any way, as in `Saw target`. */
function isLone(condition: string): boolean {
  return /^\p{L}[^<>=!&|(),]*$/u.test(condition) && !FOREIGN.test(condition);
}

export function namesIn(condition: string): string[] {
  if (isLone(condition)) return [condition];
  const names = [...condition.matchAll(OPERAND)].flatMap(([, , name]) => name ?? []);
  return [...new Set(names)].filter((name) => !FOREIGN.test(name));
}

export function isFlag({ numbers, cases }: Input): boolean {
  return !numbers && cases.every((value) => value === 'true' || value === 'false');
}

export function inputsIn(chart: Chart): Input[] {
  const inputs = new Map<string, Input>();
  for (const { text, cases = [] } of conditionsIn(chart))
    for (const clause of text.split(/&&|\|\|/)) {
      const numbers = [...clause.matchAll(OPERAND)].map(([, it]) => Number(it));
      for (const written of namesIn(clause.trim())) {
        const name = matchName(written, [...inputs.keys()]) ?? written;
        const input = inputs.get(name) ?? { name, cases: [] };
        if (/[<>=,]/.test(clause)) (input.numbers ??= []).push(...numbers.filter(Number.isFinite));
        if (isLone(text)) input.cases = [...new Set([...input.cases, ...cases])];
        if (matchName(name, BUILT_INS) === undefined) inputs.set(name, input);
      }
    }
  return [...inputs.values()];
}

/** For a slider that reaches well past these numbers, and can stop between any two of them. */
export function rangeAround(numbers: number[]): { min: number; max: number; step: number } {
  const reach = 2 * Math.max(0, ...numbers.map(Math.abs)) || 10;
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((number, index) => number - (sorted[index] ?? 0));
  const step = 10 ** Math.floor(Math.log10(Math.min(reach / 100, ...gaps.map((gap) => gap / 2))));
  return { min: numbers.some((number) => number < 0) ? -reach : 0, max: reach, step };
}
