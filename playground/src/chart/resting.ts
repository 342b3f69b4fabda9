// Finds the values at which a chart's inputs begin, so that `health <= 0` does not kill at once.
import { matchName, type Chart, type ChartRule } from 'enum-fsm/chart';
import { judgeOf, type InputValue } from './conditions';
import { REMAIN } from './names';
import { ANY_STATE, machinesIn, stateNames, type ChartMachine } from './path';
import { outcomesOf } from './rules';
import { alternativesOf, namesIn } from './syntax';
import { isFlag, rangeAround, type Input } from './vocabulary';

type Values = Map<string, InputValue>;

/** A condition that should not move the machine while the inputs rest. */
interface Trigger {
  condition: string;
  firesIf: boolean;
  /** The lower, the more it matters: any-state rules have 0, and those of an initial state 1. */
  rank: number;
}

/** These keep the search short in a very large chart, since each edit repeats it. */
const MOST_TRIGGERS = 500;
const MOST_CANDIDATES = 100;

/** The values to try, the plainest first. */
function candidatesFor(input: Input): InputValue[] {
  if (isFlag(input)) return [false, true];
  if (!input.numbers) return [''];
  const { max, min, step } = rangeAround(input.numbers);
  const between = new Set(input.numbers.flatMap((number) => [number, number + step]));
  return [0, max, ...[...between].slice(0, MOST_CANDIDATES), min, -max];
}

/** The rules of each state, with the number of steps in which the machine can get there, plus 1. */
function rankedRules(machine: ChartMachine): { rule: ChartRule; rank: number }[] {
  const names = stateNames(machine);
  const ranks = new Map([[ANY_STATE, 0]]);
  const reach = (written: string | undefined, rank: number): void => {
    const name = written === undefined ? undefined : matchName(written, names);
    if (name !== undefined && !ranks.has(name)) ranks.set(name, rank);
  };
  for (const start of [machine.initial, ...(machine.entry ?? []).map(({ to }) => to)])
    reach(start, 1);
  // A map's loop also visits what is added on the way. Where `*` leads, as to death, comes last.
  for (const [name, rank] of ranks)
    if (name !== ANY_STATE)
      for (const { to } of machine.states[name]?.rules?.flatMap(outcomesOf) ?? [])
        reach(to, rank + 1);
  return Object.entries(machine.states).flatMap(([name, { rules = [] }]) =>
    rules.map((rule) => ({ rule, rank: ranks.get(name) ?? Infinity })),
  );
}

function triggersIn(chart: Chart): Trigger[] {
  return machinesIn(chart)
    .flatMap(({ machine }) => rankedRules(machine))
    .flatMap(({ rule, rank }): Trigger[] => {
      if ('when' in rule && rule.to === REMAIN)
        return [{ condition: rule.when, firesIf: false, rank }];
      const guard = 'if' in rule && rank === 0 ? rule.if : undefined;
      const text = 'when' in rule ? rule.when : guard;
      // Each alternative counts by itself, so that mending one of them is progress.
      const conditions = text === undefined ? [] : alternativesOf(text);
      return conditions.map((condition) => ({ condition, firesIf: true, rank }));
    });
}

/** Whether the first list of ranks, in rising order, is less grave than the second. */
function isCalmer(ranks: number[], others: number[]): boolean {
  const index = others.findIndex((rank, at) => rank !== ranks[at]);
  const [mine, theirs] = [ranks[index], others[index]];
  return theirs !== undefined && (mine === undefined || mine > theirs);
}

/**
 * A value for each input at which as few rules hold as can be found, those nearest the start
 * first. The chart has to be a good one. With the chart and values from `before` an edit, an input
 * stays where it was, unless a condition that the edit has brought holds there.
 */
export function restingValues(
  chart: Chart,
  inputs: Input[],
  before?: { chart: Chart; values: Values },
): Values {
  const values: Values = new Map();
  const settled = new Set<string>();
  for (const input of inputs) {
    const [plainest = false] = candidatesFor(input);
    const old = before?.values.get(input.name);
    if (typeof old === typeof plainest) settled.add(input.name);
    values.set(input.name, settled.has(input.name) ? (old ?? plainest) : plainest);
  }

  const known = new Set(before && triggersIn(before.chart).map(({ condition }) => condition));
  const names = [...values.keys()];
  const triggers = triggersIn(chart)
    .sort((a, b) => a.rank - b.rank || 0)
    .slice(0, MOST_TRIGGERS)
    .map(({ condition, firesIf, rank }) => {
      const reads = namesIn(condition).flatMap((name) => matchName(name, names) ?? []);
      const readers = Object.fromEntries(reads.map((name) => [name, () => values.get(name) ?? 0]));
      const holds = judgeOf(condition, readers);
      return { reads, rank, isNew: !known.has(condition), fires: () => holds() === firesIf };
    });

  for (const input of inputs) {
    const own = triggers.filter(({ reads }) => reads.includes(input.name));
    if (settled.has(input.name) && !own.some(({ isNew, fires }) => isNew && fires())) continue;
    const firing = (): number[] => own.filter(({ fires }) => fires()).map(({ rank }) => rank);
    let calmest = firing();
    for (const candidate of candidatesFor(input)) {
      if (!calmest.length) break;
      const best = values.get(input.name) ?? candidate;
      values.set(input.name, candidate);
      const ranks = firing();
      if (isCalmer(ranks, calmest)) calmest = ranks;
      else values.set(input.name, best);
    }
  }
  return values;
}
