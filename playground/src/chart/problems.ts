// All that is wrong with a chart's text: what the library refuses, and what it would run to no good.
import { ChartError, matchName, parseChart, type Chart } from 'enum-fsm/chart';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { conditionsIn } from './conditions';
import {
  idOf,
  machinesIn,
  parsePath,
  stateNames,
  statePath,
  type ChartMachine,
  type Path,
} from './path';

export interface Problem {
  message: string;
  line?: number;
  path: Path;
  /** A chart runs in spite of a doubt. */
  isDoubt?: boolean;
  /** For an input that may be misspelt. */
  slip?: { name: string; meant: string };
}

export interface Verdict {
  /** `undefined` if the text does not have the form of a chart. */
  chart: Chart | undefined;
  problems: readonly Problem[];
}

interface Scrutiny {
  needsInitial?: boolean;
  /** Finds more to doubt. A doubt hides no fault. */
  doubts?: (chart: Chart) => Problem[];
}

const NO_EVENT = 'This rule has no event yet. Type its name.';
const NO_WAY_IN = 'This sub-machine has no way in. Give it an initial state.';

/** Runs something that reads or loads a chart, and gives what the library found wrong with it. */
export function problemsOf(attempt: () => void): Problem[] {
  try {
    attempt();
    return [];
  } catch (error) {
    if (!(error instanceof ChartError)) throw error;
    return error.problems.map(({ message, line, path = '' }) => ({
      // The library's word for a sub-machine is the programmer's.
      message: /^a child (needs|with)/.test(message) ? NO_WAY_IN : message,
      line,
      path: parsePath(path),
    }));
  }
}

export function canRun({ problems }: Verdict): boolean {
  return problems.every(({ isDoubt }) => isDoubt);
}

/** `rehearse` loads a chart where it harms nothing, and throws its `ChartError`. */
export function verdictOn(
  text: string,
  rehearse: (chart: Chart) => void,
  { needsInitial = true, doubts }: Scrutiny = {},
): Verdict {
  let chart: Chart | undefined;
  const refused = problemsOf(() => {
    chart = parseChart(text);
    rehearse(chart);
  });
  if (!chart) return { chart, problems: refused };
  const tree = parseTree(text);
  const withLine = (problem: Problem): Problem => {
    if (problem.line !== undefined) return problem;
    const offset = (tree && findNodeAtLocation(tree, [...problem.path])?.offset) ?? 0;
    return { ...problem, line: text.slice(0, offset).split('\n').length };
  };
  const found = review(chart, needsInitial);
  const places = new Set(found.map(({ path }) => idOf(path)));
  const problems = [
    ...found,
    ...refused.filter(({ path }) => !places.has(idOf(path))),
    ...(doubts?.(chart) ?? []),
  ].map(withLine);
  return { chart, problems: problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
}

function review(chart: Chart, needsInitial: boolean): Problem[] {
  return [
    ...conditionsIn(chart)
      .filter(({ text }) => !text.trim())
      .map(({ path }) => ({ path, message: 'This rule has no condition yet. Type one.' })),
    ...machinesIn(chart).flatMap(({ at, machine }) => [
      ...(at.length || needsInitial ? reviewStart(machine, at) : []),
      ...reviewStates(machine, at),
    ]),
  ];
}

function reviewStart(machine: ChartMachine, at: Path): Problem[] {
  if (!stateNames(machine).length) {
    const message = 'There is no state here yet: * only holds what all states share. Add a state.';
    return [{ path: [...at, 'states'], message }];
  }
  if (machine.initial !== undefined) return [];
  // No scene names a state to start in, so the chart has to.
  if (!at.length)
    return [{ path: at, message: '"initial" is missing. Name the state to start in.' }];
  const message = `If none of its entry rules holds, this sub-machine has no way in. Give it an initial state.`;
  return [{ path: at, message, isDoubt: true }];
}

function reviewStates(machine: ChartMachine, at: Path): Problem[] {
  const stateNamed = (name: string): string | undefined => matchName(name, stateNames(machine));
  const exits = new Map(Object.keys(machine.exits ?? {}).map((exit) => [stateNamed(exit), exit]));
  const { initial, entry } = machine;
  const onlyStart = initial === undefined || entry?.length ? undefined : stateNamed(initial);
  return Object.entries(machine.states).flatMap(([name, { color, rules = [] }]) => {
    const state = statePath(at, name);
    const exit = exits.get(name);
    const problems: Problem[] = [];
    const doubt = (path: Path, message: string): void => {
      problems.push({ path, message, isDoubt: true });
    };
    for (const [index, rule] of rules.entries())
      if ('event' in rule && !rule.event.trim())
        problems.push({ path: [...state, 'rules', index, 'event'], message: NO_EVENT });
    if (color !== undefined && !CSS.supports('color', color))
      doubt(
        [...state, 'color'],
        `"${color}" is no colour. Pick one, or write it like green or #3c9.`,
      );
    if (exit !== undefined && name === onlyStart)
      doubt(
        [...at, 'exits', exit],
        `"${exit}" is both the initial state and an exit, so the sub-machine ends as soon as it begins. Make another state the initial one.`,
      );
    if (exit !== undefined && rules.length)
      doubt(
        [...state, 'rules', 0],
        `"${name}" is an exit, so the sub-machine ends there and its rules never run. Delete the rules, or the exit.`,
      );
    return problems;
  });
}
