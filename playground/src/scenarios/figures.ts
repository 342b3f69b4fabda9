// What several scenes draw alike.
import type { Machine } from 'enum-fsm';
import { describe } from 'enum-fsm/inspect';
import type { Pose } from '../../../examples/shared/geometry';
import type { Intruder } from '../../../examples/shared/intruders';
import type { Pen } from './pen';

export const SEED = 7;

/** The colour that the chart gives a machine's state. */
export function stateColor(pen: Pen, machine: Machine): string {
  if (!machine.running) return pen.ink('muted');
  return describe(machine).states.find(({ active }) => active)?.color ?? pen.ink('accent');
}

export function paintIntruders(pen: Pen, intruders: readonly Intruder[]): void {
  for (const intruder of intruders) {
    if (intruder.hp > 0) {
      pen.disc(intruder, 0.35, pen.ink('danger'));
      pen.health(intruder, intruder.hp / 100);
    } else pen.text('×', intruder, { size: 16, color: pen.ink('danger') });
  }
}

export function paintAgent(pen: Pen, pose: Pose, machine: Machine, isFollowed: boolean): void {
  pen.dart(pose, 0.6, stateColor(pen, machine));
  if (isFollowed) pen.ring(pose, 0.8, pen.ink('text'));
  pen.text(String(machine.state), pose, { drop: 21 });
}
