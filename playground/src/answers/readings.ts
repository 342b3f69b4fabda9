// Reads a chart's inputs for the explanation, without changing the run.
import { matchName } from 'enum-fsm/chart';
import type { Description } from 'enum-fsm/inspect';
import { save, type Snapshot } from 'enum-fsm/save';
import { judgeOf, type Readers } from '../chart/conditions';
import { findNamed } from '../chart/names';
import type { Path } from '../chart/path';
import { namesIn, partsOf } from '../chart/syntax';
import type { Live } from '../run/runner';

/** The sub-machine at a path. */
export function descriptionAt(top: Description, at: Path): Description | undefined {
  if (!at.length) return top;
  const child = findNamed(top.states, at[1])?.children[Number(at[3])];
  return child && descriptionAt(child, at.slice(4));
}

function timeAt(visit: Snapshot['visit'] | undefined, at: Path): number {
  if (!visit || !at.length) return visit?.time ?? 0;
  return timeAt(visit.children[Number(at[3])]?.visit, at.slice(4));
}

/** A line for each part of a condition in the machine at `at`, with the values that decide it. */
export function readCondition(
  live: Live,
  at: Path,
  condition: string,
  isSwitch: boolean,
): string[] {
  const regions = descriptionAt(live.description, at)?.states.find((it) => it.active)?.children;
  const readers: Readers = {
    time: () => timeAt(save(live.machine).visit, at),
    finished: () =>
      !!regions?.length &&
      regions.every(({ states }) => states.some((it) => it.active && it.final)),
    ...live.scene.readers?.(live.machine),
  };
  return (isSwitch ? [condition] : partsOf(condition)).map((part) => {
    const values = namesIn(part).flatMap((name) => {
      const value = readers[matchName(name, Object.keys(readers)) ?? name]?.();
      if (value === undefined || (typeof value === 'boolean' && !isSwitch)) return [];
      const shown = typeof value === 'number' ? Number(value.toFixed(2)) : value;
      return `${name} is ${shown === '' ? 'none of the cases' : String(shown)}`;
    });
    if (isSwitch) return values.join(', ');
    const verdict = `${part} ${judgeOf(part, readers)() ? 'holds' : 'fails'}`;
    return values.length ? `${verdict}: ${values.join(', ')}` : verdict;
  });
}
