// Targets in another machine of the chart: `boss/staggered` is a path from the top, as is `/dead`.
import type { Chart } from 'enum-fsm/chart';
import { DEFAULT, REMAIN, namesLike } from './names';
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

const SLASH = /[/／]/;

interface Scope {
  at: Path;
  machine: ChartMachine;
}

/** Every state that a path could mean, as the library reads it. With several, it is a fault. */
export function statesOnPath(top: ChartMachine, written: string): Path[] {
  const parts = written.split(SLASH);
  if (parts.length < 2) return [];
  const isRooted = !parts[0]?.trim() && !namesLike(written, top).length;
  return descend([{ at: [], machine: top }], isRooted ? parts.slice(1) : parts);
}

/** A name may hold slashes itself, and the longest one that leads on comes first. */
function descend(scopes: Scope[], parts: string[]): Path[] {
  for (let count = parts.length; count > 0; count--) {
    const [wanted, rest] = [parts.slice(0, count).join('/'), parts.slice(count)];
    // An exact name in one region comes before a loose one in another.
    const exact = scopes.filter(({ machine }) => Object.hasOwn(machine.states, wanted));
    const found = (exact.length ? exact : scopes).flatMap(({ at, machine }) =>
      namesLike(wanted, machine).flatMap((name) => {
        const path = statePath(at, name);
        const regions = (machine.states[name]?.children ?? []).map((child, index) => ({
          at: childPath(path, index),
          machine: child,
        }));
        return rest.length ? descend(regions, rest) : [path];
      }),
    );
    if (found.length) return found;
  }
  return [];
}

/** The state that a target written in `from` jumps to, if it is a jump and means only one. */
export function jumpTarget(top: ChartMachine, from: ChartMachine, to: string): Path | undefined {
  const [target, rival] = namesLike(to, from).length ? [] : statesOnPath(top, to);
  return rival ? undefined : target;
}

/** The usual way to write a state's path. Other states may answer to it as well. */
export function pathInWords(state: Path): string {
  const names = ancestorsOf(state);
  return names.length > 1 ? names.join('/') : `/${names.join('')}`;
}

/** How a rule in `from` names this state and no other. Not so, if two regions share its name. */
export function jumpTo(top: ChartMachine, from: ChartMachine, state: Path): string | undefined {
  return [pathInWords(state), `/${ancestorsOf(state).join('/')}`].find((written) => {
    const target = jumpTarget(top, from, written);
    return target && idOf(target) === idOf(state);
  });
}

/** All that a rule of the machine at `from` can lead to, its own states first. */
export function targetsFrom(chart: Chart, from: Path): string[] {
  const own = machineAt(chart, from);
  const jumps = machinesIn(chart)
    .filter(({ machine }) => machine !== own)
    .flatMap(({ at, machine }) =>
      stateNames(machine).flatMap((name) => jumpTo(chart, own, statePath(at, name)) ?? []),
    );
  return [...new Set([...stateNames(own), DEFAULT, REMAIN, ...jumps])];
}
