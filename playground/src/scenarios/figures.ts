// What several scenes draw alike.
import type { Machine } from 'enum-fsm';
import { describe } from 'enum-fsm/inspect';
import type { Pose } from '../../../examples/shared/geometry';
import type { Intruder } from '../../../examples/shared/intruders';
import type { Actor } from '../../../examples/shared/simulation';
import type { Pen } from './pen';
import type { Scenario } from './types';

export const SEED = 7;

export const YARD_LEGEND: Scenario['legend'] = [
  { mark: '●', ink: 'danger', means: 'intruder' },
  { mark: '×', ink: 'danger', means: 'beaten' },
  { mark: '◌', ink: 'accent', means: 'sight' },
  { mark: '—', ink: 'muted', means: 'route' },
];

/** The colour that the chart gives a machine's state. */
export function stateColor(pen: Pen, machine: Machine): string {
  if (!machine.running) return pen.ink('muted');
  const color = describe(machine).states.find(({ active }) => active)?.color;
  return color && CSS.supports('color', color) ? color : pen.ink('accent');
}

export function paintIntruders(pen: Pen, intruders: readonly Intruder[]): void {
  for (const intruder of intruders) {
    if (intruder.hp > 0) {
      pen.disc(intruder, 0.35, pen.ink('danger'));
      pen.health(intruder, intruder.hp / 100);
    } else pen.text('×', intruder, { size: 16, color: pen.ink('danger') });
  }
}

export function paintAgent(
  pen: Pen,
  pose: Pose,
  { name, machine }: Actor,
  isFollowed: boolean,
): void {
  pen.dart(pose, 0.6, stateColor(pen, machine));
  if (isFollowed) pen.ring(pose, 0.8, pen.ink('text'));
  pen.text(`${name}: ${String(machine.state)}`, pose, { drop: 19 });
}
