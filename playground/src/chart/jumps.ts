// Targets in another machine of the chart: `boss/staggered` is a path from the top, as is `/dead`.
import { matchName, type Chart } from 'enum-fsm/chart';
import { DEFAULT, REMAIN, matchTarget } from './names';
import {
  ancestorsOf,
  childPath,
  idOf,
  machineAt,
  machinesIn,
  stateNames,
  statePath,
  type ChartMachine,
  type Path,
} from './path';

/** How a rule names the state at this path from another machine. */
export function jumpTo(state: Path): string {
  const names = ancestorsOf(state);
  return names.length > 1 ? names.join('/') : `/${names.join('')}`;
}

/** The state that a target written in `from` jumps to, if it is a jump. */
export function jumpTarget(top: ChartMachine, from: ChartMachine, to: string): Path | undefined {
  if (!to.includes('/') || matchTarget(to, stateNames(from)) !== undefined) return undefined;
  return descend(top, [], to.replace(/^\//, '').split('/'));
}

function descend(
  machine: ChartMachine,
  at: Path,
  [first = '', ...rest]: string[],
): Path | undefined {
  const name = matchName(first, stateNames(machine));
  if (name === undefined) return undefined;
  const path = statePath(at, name);
  if (!rest.length) return path;
  return machine.states[name]?.children
    ?.map((child, index) => descend(child, childPath(path, index), rest))
    .find(Boolean);
}

/** All that a rule of the machine at `from` can lead to, its own states first. */
export function targetsFrom(chart: Chart, from: Path): string[] {
  const jumps = machinesIn(chart)
    .filter(({ at }) => idOf(at) !== idOf(from))
    .flatMap(({ at, machine }) => stateNames(machine).map((name) => jumpTo(statePath(at, name))));
  return [...new Set([...stateNames(machineAt(chart, from)), DEFAULT, REMAIN, ...jumps])];
}
