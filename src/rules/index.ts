import { checkEvent, dispatch, isActive } from '../events/internal.js';
import {
  act,
  catchUp,
  graphOf,
  isOver,
  machineAt,
  mustWait,
  stepFor,
  visitAt,
  type At,
  type Describable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { Table } from './table.js';
import { senders } from './timers.js';
import type { NamedEvent, PayloadArgs, Rules } from './types.js';

export type { Weighted } from '../targets/internal.js';
export { canSend } from './can-send.js';
export type { Rules } from './types.js';
export { weighted } from './weighted.js';

/**
 * Opens a machine's table of transitions, to add lines to it.
 *
 * @example
 * rules(player).when('idle', () => input.x !== 0, 'run').after('dash', 0.2, 'idle');
 */
export function rules<S extends StateId, T extends Types>(fsm: Describable<S, T>): Rules<S, T>;
export function rules(fsm: unknown): unknown {
  return new Table(graphOf(fsm));
}

/**
 * Offers an event to the `onEvent` rules of a machine's whole tree, and says whether one took it.
 * During a step it is queued, and `true` means only that.
 */
export function send<
  S extends StateId,
  T extends Types,
  K extends S,
  Event extends string | number,
>(
  at: At<S, T, K>,
  name: NamedEvent<NoInfer<T>, Event>,
  ...payload: NoInfer<PayloadArgs<T, Event>>
): boolean;
export function send(at: unknown, name: string | number, payload?: unknown): boolean {
  const machine = machineAt(at);
  const asker = visitAt(at);
  checkEvent(machine.graph, name);
  catchUp(machine, true);
  if (asker && isOver(asker)) return false;
  if (asker) senders.set(asker, true);
  const { root } = machine;
  const message = { event: name, payload };
  const wasActive = isActive(machine);
  if (wasActive && !mustWait(machine)) return dispatchStep(root, root, message) as boolean;
  // What an active machine has sent is delivered, whatever becomes of the sender meanwhile. One that
  // is asleep or idle may be active when the event's turn comes.
  return act(
    asker ?? machine,
    () => (wasActive || isActive(machine)) && dispatch(machine.root, message),
  );
}

const dispatchStep = /* @__PURE__ */ stepFor(dispatch);
