import type { XYPosition } from '@xyflow/react';
import type { Chart } from 'enum-fsm/chart';
import { Refusal, addEntry, addRule, setExit } from '../chart/edits';
import { DEFAULT } from '../chart/names';
import { ANY_STATE, addressOf, idOf, pathOf, type Path } from '../chart/path';

/** The paths of the boxes under a point of the screen, innermost first, but for those around `source`. */
export function boxesAt({ x, y }: XYPosition, source: Path): Path[] {
  return document
    .elementsFromPoint(x, y)
    .flatMap((element) => element.getAttribute('data-box') ?? [])
    .map(pathOf)
    .filter(
      (path) => path.length >= source.length || idOf(path) !== idOf(source.slice(0, path.length)),
    );
}

/** What a drag between boxes means: a rule, an entry rule, or an exit to a state of the parent. */
export function connect(chart: Chart, source: Path, targets: Path[], condition: string): Path {
  const { machine, state: from } = addressOf(source);
  const targetIn = (owner: Path): string | undefined => {
    const path = targets.find((target) => idOf(addressOf(target).machine) === idOf(owner));
    if (path?.length === owner.length + 1)
      return path.at(-1) === 'default' && from !== undefined ? DEFAULT : undefined;
    const name = path && addressOf(path).state;
    return name === ANY_STATE ? undefined : name;
  };

  const sibling = targetIn(machine);
  if (sibling !== undefined)
    return from === undefined
      ? addEntry(chart, machine, condition, sibling)
      : addRule(chart, machine, from, sibling);
  const outside = machine.length ? targetIn(machine.slice(0, -4)) : undefined;
  if (outside === undefined || outside === DEFAULT || from === undefined || from === ANY_STATE)
    throw new Refusal(
      'An edge leads to a state of the same machine, or out of a sub-machine to a state beside its parent.',
    );
  setExit(chart, machine, from, outside);
  return source;
}
