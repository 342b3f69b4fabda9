import {
  Phase,
  Status,
  Topic,
  Visit,
  act,
  actorOf,
  commit,
  extend,
  graphOf,
  isOpen,
  land,
  machineOf,
  quote,
  release,
  tell,
  type At,
  type Cause,
  type DataArgs,
  type Describable,
  type Hook,
  type Public,
  type Runnable,
  type Selection,
  type StateId,
  type Target,
  type Types,
} from '../seam/index.js';
import { pause, type StackHook } from './pause.js';
import { leaveDownTo, openStack } from './route.js';

const PUSH: Cause = { kind: 'push' };
const POP: Cause = { kind: 'pop' };

/**
 * Pauses the current state, without exiting it, and enters `state` above it.
 * Returns `false` if the edge is closed or the state is on the stack already.
 */
export function push<S extends StateId, T extends Types, K extends S, To extends StateId>(
  at: At<S, T, K>,
  state: Target<To, NoInfer<S>, NoInfer<T>>,
  ...data: NoInfer<DataArgs<T, To>>
): boolean;
export function push(at: unknown, state: StateId, data?: unknown): boolean {
  const machine = at instanceof Visit ? at.machine : machineOf(at);
  const node = machine.graph.node(state);
  if (machine.status === Status.Asleep && !machine.graph.initial) return machine.go(state, data);
  return act(actorOf(at), (visit) => {
    const stack = openStack(machine);
    if ([...stack, visit].some((other) => other.node === node) || !isOpen(visit, node)) {
      tell({ topic: Topic.Refused, machine, cause: PUSH, to: state });
      return false;
    }
    stack.push(visit);
    pause(visit);
    land(machine, new Visit(machine, node, data), PUSH);
    return true;
  });
}

/**
 * Exits the top state and resumes the one below. Needs no edge; `false` with nothing below.
 * A paused visit pops itself, once it has been resumed.
 */
export function pop<S extends StateId, T extends Types, K extends S>(at: At<S, T, K>): boolean {
  const actor = actorOf(at);
  return act(actor, (top) => {
    const { machine } = top;
    const visits = [...(machine.records?.stack ?? []), top];
    const visit = actor instanceof Visit && visits.includes(actor) ? actor : top;
    const below = visits[visits.indexOf(visit) - 1];
    if (!below) {
      tell({ topic: Topic.Refused, machine, cause: POP });
      return false;
    }
    if (visit === top) extend(machine.graph).change(visit, below, POP);
    else if (visit.phase === Phase.Live) commit(visit, below.node, POP);
    else return false;
    return true;
  });
}

/** Exits the paused states, without waiting for them, and keeps the top. `false` if there are none. */
export function unwind<S extends StateId, T extends Types, K extends S>(at: At<S, T, K>): boolean {
  return act(actorOf(at), (visit) => {
    const stack = visit.machine.records?.stack;
    if (!stack?.length) return false;
    leaveDownTo(stack, 0, visit);
    release(visit.machine);
    return true;
  });
}

/** The states on the stack, bottom first and the current one last. Empty unless the machine runs. */
export function stackOf<S extends StateId, T extends Types>(machine: Runnable<S, T>): S[] {
  const self = machineOf(machine);
  if (!self.visit || !self.running) return [];
  return [...new Set([...(self.records?.stack ?? []), self.visit])].map(({ state }) => state as S);
}

/** Adds a hook that runs when `state`, or a state that it is nested in, is paused. */
export function onPause<S extends StateId, T extends Types, K extends S = S>(
  fsm: Describable<S, T>,
  state: Public.States<K>,
  hook: NoInfer<Public.MaybeAsync<[visit: Public.Visit<S, T, K>]>>,
): void {
  addHook(fsm, 'pause', state, hook);
}

/** Adds a hook that runs when `state`, or a state that it is nested in, resumes. */
export function onResume<S extends StateId, T extends Types, K extends S = S>(
  fsm: Describable<S, T>,
  state: Public.States<K>,
  hook: NoInfer<Public.MaybeAsync<[visit: Public.Visit<S, T, K>]>>,
): void {
  addHook(fsm, 'resume', state, hook);
}

function addHook(fsm: unknown, moment: StackHook['moment'], states: Selection, hook: Hook): void {
  const graph = graphOf(fsm);
  if (typeof hook !== 'function')
    throw graph.error('invalid-hook', `the ${moment} hook is ${quote(hook)}. Use a function.`);
  const nodes = states === '*' ? undefined : graph.select(states);
  const { records } = extend(graph);
  records.stackHooks = [...(records.stackHooks ?? []), { moment, nodes, hook }];
}
