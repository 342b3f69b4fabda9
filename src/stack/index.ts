import {
  GO,
  Visit,
  act,
  arrive,
  catchUp,
  change,
  checkHook,
  commit,
  editLists,
  graphOf,
  hasEnded,
  hasQueue,
  isAsleep,
  isInStep,
  isOver,
  machineAt,
  machineOf,
  move,
  refuse,
  release,
  request,
  visitAt,
  yieldTick,
  type At,
  type Cause,
  type DataArgs,
  type Describable,
  type Hook,
  type MixedArgs,
  type Node,
  type Obstacle,
  type Public,
  type Runnable,
  type Selection,
  type StateId,
  type StateLists,
  type TargetArg,
  type Types,
} from '../seam/index.js';
import { whyRefusedTo } from '../targets/internal.js';
import { leaveDownTo, pause, pauseHooks, putOnStack, resumeHooks } from './pause.js';
import { isPaused, pausedIn } from './state.js';

const PUSH: Cause = { kind: 'push' };
const POP: Cause = { kind: 'pop' };

/**
 * Pauses the current state, without exiting it, and enters `state` above it.
 * Returns `false` if the edge is closed or the state is on the stack already.
 */
export function push<S extends StateId, T extends Types, K extends S, To extends StateId>(
  at: At<S, T, K>,
  state: TargetArg<To, NoInfer<S>, NoInfer<T>>,
  ...data: NoInfer<DataArgs<T, To> | MixedArgs<T, To>>
): boolean;
export function push(at: unknown, state: StateId, data?: unknown): boolean {
  const machine = machineAt(at);
  const asker = visitAt(at);
  const node = machine.graph.node(state);
  catchUp(machine, true);
  if (asker && isOver(asker)) return refuse(asker, node, 'over', PUSH);
  if (asker && asker === machine.visit && isInStep(machine)) {
    // Like its `go`, a visit's push is judged at once, unless earlier requests may change the answer.
    const obstacle = whyNoPush(asker, node);
    if (!obstacle) yieldTick(asker);
    else if (obstacle === 'checked' || !hasQueue(machine))
      return refuse(asker, node, obstacle, PUSH);
  }
  const next = new Visit(machine, node, data);
  const job = onTop(at, (top) => {
    const obstacle = whyNoPush(top, node);
    if (obstacle) return refuse(machine, node, obstacle, PUSH);
    putOnStack(top);
    pause(top);
    arrive(machine, next, PUSH);
    return true;
  });
  if (asker || machine.graph.initial) return act(asker ?? machine, job);
  // With nothing to pause, it begins in the target, as `go` does.
  return request(machine, () => (isAsleep(machine) ? move(next, GO) : job()));
}

function whyNoPush(top: Visit, to: Node): Obstacle | undefined {
  if (pausedIn(top.machine).some((paused) => paused.node === to)) return 'stacked';
  return whyRefusedTo(to, top, PUSH);
}

/**
 * Exits the top state and resumes the one below. Needs no edge; `false` with nothing below.
 * A paused visit pops itself, once it has been resumed.
 */
export function pop<S extends StateId, T extends Types, K extends S>(at: At<S, T, K>): boolean {
  const machine = machineAt(at);
  const asker = visitAt(at);
  if (!asker) {
    return actOnTop(at, (top) => {
      const below = pausedIn(machine).at(-1);
      if (!below) return refuse(machine, undefined, 'nothing-below', POP);
      change(top, below, POP);
      return true;
    });
  }
  catchUp(machine, true);
  const stack = pausedIn(machine);
  const below = stack.includes(asker) ? stack[stack.indexOf(asker) - 1] : stack.at(-1);
  if (isOver(asker)) return refuse(asker, undefined, 'over', POP);
  if (!below) return refuse(asker, undefined, 'nothing-below', POP);
  return commit(asker, new Visit(machine, below.node), POP);
}

/** Exits the paused states, without waiting for them, and keeps the top. `false` if there are none. */
export function unwind<S extends StateId, T extends Types, K extends S>(at: At<S, T, K>): boolean {
  return actOnTop(at, (top) => {
    if (!pausedIn(top.machine).length) return false;
    leaveDownTo(top.machine, 0, top);
    release(top.machine);
    return true;
  });
}

/** The states on the stack, bottom first and the current one last. Empty unless the machine runs. */
export function stackOf<S extends StateId, T extends Types>(machine: Runnable<S, T>): S[] {
  const self = machineOf(machine);
  if (!self.visit) return [];
  return Array.from(new Set([...pausedIn(self), self.visit])).map(({ state }) => state as S);
}

/** Adds a hook that runs when `state`, or a state that it is nested in, is paused. */
export function onPause<
  S extends StateId,
  T extends Types,
  K extends S = S,
  Except extends S = never,
>(
  fsm: Describable<S, T>,
  state: Public.States<K, Except>,
  hook: NoInfer<Public.MaybeAsync<[visit: Public.HookVisit<S, T, Public.Selected<K, Except>>]>>,
): void {
  addHook(fsm, pauseHooks, 'the pause hook', state, hook);
}

/** Adds a hook that runs when `state`, or a state that it is nested in, resumes. */
export function onResume<
  S extends StateId,
  T extends Types,
  K extends S = S,
  Except extends S = never,
>(
  fsm: Describable<S, T>,
  state: Public.States<K, Except>,
  hook: NoInfer<Public.MaybeAsync<[visit: Public.HookVisit<S, T, Public.Selected<K, Except>>]>>,
): void {
  addHook(fsm, resumeHooks, 'the resume hook', state, hook);
}

function addHook(
  fsm: unknown,
  lists: StateLists<Hook>,
  what: string,
  states: Selection,
  hook: Hook,
): void {
  const graph = graphOf(fsm);
  checkHook(graph, what, hook);
  editLists(lists, graph, states, (hooks) => [...hooks, hook]);
}

function actOnTop(at: unknown, action: (top: Visit) => boolean): boolean {
  const asker = visitAt(at);
  return !(asker && hasEnded(asker)) && act(asker ?? machineAt(at), onTop(at, action));
}

/** A job for the top visit. It does nothing if by its turn the asker or the machine is gone. */
function onTop(at: unknown, action: (top: Visit) => boolean): () => boolean {
  return () => {
    const asker = visitAt(at);
    const top = machineAt(at).visit;
    return !!top && !isPaused(top) && !(asker && hasEnded(asker)) && action(top);
  };
}
