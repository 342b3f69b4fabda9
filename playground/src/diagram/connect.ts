import type { XYPosition } from '@xyflow/react';
import type { Chart } from 'enum-fsm/chart';
import { addEntry, addRule, setExit } from '../chart/edits';
import { jumpTo, pathInWords } from '../chart/jumps';
import { DEFAULT } from '../chart/names';
import {
  ANY_STATE,
  addressOf,
  idOf,
  isWithin,
  machineAt,
  pathOf,
  stateAt,
  type Path,
} from '../chart/path';
import { Refusal } from '../chart/refusal';

/** The path of the innermost box under a point of the screen. */
export function boxAt({ x, y }: XYPosition): Path | undefined {
  const [id] = document.elementsFromPoint(x, y).flatMap((it) => it.getAttribute('data-box') ?? []);
  return id === undefined ? undefined : pathOf(id);
}

/** What a drag between boxes means: a rule, an entry rule, an exit to the parent, or a jump. */
export function connect(chart: Chart, source: Path, target: Path): Path {
  const { machine, state: from } = addressOf(source);
  const { machine: other, state: to } = addressOf(target);
  const isSibling = idOf(other) === idOf(machine);
  if (from !== undefined && isSibling && to === undefined && target.at(-1) === 'default')
    return addRule(chart, machine, from, DEFAULT);
  if (to === undefined || to === ANY_STATE) throw new Refusal('An edge has to end on a state.');
  if (from === undefined) {
    if (isSibling) return addEntry(chart, machine, to);
    throw new Refusal('An entry rule leads to a state of its own sub-machine.');
  }
  if (isSibling) return addRule(chart, machine, from, to);
  if (isWithin(source, target))
    throw new Refusal(
      `An edge cannot end on "${to}", which it begins inside. To begin "${to}" again, give it a rule to itself that may re-enter.`,
    );

  // A state with no rules can be an exit. One with rules goes on, and needs a rule to leave by.
  const isBesideParent = idOf(other) === idOf(machine.slice(0, -4));
  if (!isBesideParent || from === ANY_STATE || stateAt(chart, machine, from).rules)
    return addRule(chart, machine, from, jumpOrRefusal(chart, machine, target));
  setExit(chart, machine, from, to);
  return [...machine, 'exits', from];
}

function jumpOrRefusal(chart: Chart, from: Path, target: Path): string {
  const jump = jumpTo(chart, machineAt(chart, from), target);
  if (jump !== undefined) return jump;
  throw new Refusal(
    `Two states answer to ${pathInWords(target)}, so a jump cannot tell them apart. Rename one first.`,
  );
}
