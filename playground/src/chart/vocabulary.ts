// Works out from a chart alone which inputs, actions and events it uses.
import { matchName, type Chart } from 'enum-fsm/chart';
import { conditionsIn } from './conditions';
import { statesIn } from './path';
import { isLoneInput, mentionsIn } from './syntax';

/** One that is neither compared nor has cases is on or off. */
export interface Input {
  name: string;
  /** What it is compared with. `undefined` if it never is. */
  numbers?: number[];
  /** What a switch looks it up in. */
  cases: string[];
}

export const BUILT_INS = ['time', 'finished'];

/** A blank is no name that a game would have. */
export function actionsIn(chart: Chart): string[] {
  const lists = statesIn(chart).flatMap(({ enter, update, exit }) => [enter, update, exit]);
  return [...new Set(lists.flatMap((list) => list ?? []))].filter((name) => name.trim());
}

export function vocabularyIn(chart: Chart | undefined): { inputs: string[]; actions: string[] } {
  if (!chart) return { inputs: [], actions: [] };
  return { inputs: inputsIn(chart).map(({ name }) => name), actions: actionsIn(chart) };
}

export function eventsIn(chart: Chart): string[] {
  const rules = statesIn(chart).flatMap((state) => state.rules ?? []);
  return [...new Set(rules.flatMap((rule) => ('event' in rule ? rule.event : [])))];
}

export function isFlag({ numbers, cases }: Input): boolean {
  return !numbers && cases.every((value) => value === 'true' || value === 'false');
}

export function inputsIn(chart: Chart): Input[] {
  const inputs = new Map<string, Input>();
  for (const { text, cases = [] } of conditionsIn(chart))
    for (const { name: written, numbers } of mentionsIn(text)) {
      const name = matchName(written, [...inputs.keys()]) ?? written;
      const input = inputs.get(name) ?? { name, cases: [] };
      if (numbers) (input.numbers ??= []).push(...numbers);
      if (isLoneInput(text)) input.cases = [...new Set([...input.cases, ...cases])];
      if (matchName(name, BUILT_INS) === undefined) inputs.set(name, input);
    }
  return [...inputs.values()];
}

/** For a slider that reaches well past these numbers, and can stop between any two of them. */
export function rangeAround(numbers: number[]): { min: number; max: number; step: number } {
  const reach = 2 * Math.max(0, ...numbers.map(Math.abs)) || 10;
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((number, index) => number - (sorted[index] ?? 0));
  const step = 10 ** Math.floor(Math.log10(Math.min(reach / 100, ...gaps.map((gap) => gap / 2))));
  return { min: numbers.some((number) => number <= 0) ? -reach : 0, max: reach, step };
}
