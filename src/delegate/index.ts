import { childrenOf, families } from '../nest/internal.js';
import {
  FSMError,
  StateLists,
  checkHook,
  graphOf,
  latestVisit,
  machineOf,
  quote,
  runAtOnce,
  step,
  type Hook,
  type Machine,
  type Selection,
  type Visit,
} from '../seam/index.js';
import { isPaused, pausedIn } from '../stack/internal.js';
import type { Delegate, DelegateOptions } from './types.js';

export type { Delegate, DelegateOptions } from './types.js';

/** Runs one hook with a call's arguments. */
type Invoke = (hook: Hook, visit: Visit, name: string, argument: unknown) => void;

/**
 * Makes a moment of your own beside enter, update and exit, such as drawing or a collision.
 * `Args` is what its hooks get after the visit. One delegate serves any number of machines.
 *
 * @example
 * const draw = delegate<[pen: CanvasRenderingContext2D]>('draw');
 * draw.on(hero, 'dash', ({ context }, pen) => drawTrail(pen, context));
 * draw(hero, pen);
 */
export function delegate<Args extends unknown[] = []>(
  name: string,
  options?: DelegateOptions,
): Delegate<Args>;
export function delegate(name: unknown, { paused = false }: DelegateOptions = {}): unknown {
  if (typeof name !== 'string' || !name)
    throw new FSMError(
      'invalid-argument',
      `the name of a delegate is ${quote(name)}. Use a string such as "draw".`,
    );
  const lists = new StateLists<Hook>();

  const runVisit = (visit: Visit, invoke: Invoke, argument: unknown): void => {
    const hooks = lists.of(visit.machine.graph, visit.node);
    for (let index = 0; index < hooks.length; index++)
      invoke(hooks[index] as Hook, visit, name, argument);
    if (families.get(visit) !== undefined)
      for (const child of childrenOf(visit)) runMachine(child, invoke, argument);
  };
  const runMachine = (machine: Machine, invoke: Invoke, argument: unknown): void => {
    const top = latestVisit(machine) as Visit;
    if (paused)
      for (const visit of pausedIn(machine)) if (visit !== top) runVisit(visit, invoke, argument);
    if (paused || !isPaused(top)) runVisit(top, invoke, argument);
  };
  // One argument is the common case, and is passed on without an array.
  const withOne = (machine: Machine, argument: unknown): void => {
    runMachine(machine, runAtOnce, argument);
  };
  const withAny = (machine: Machine, all: unknown): void => {
    runMachine(machine, runSpread, all);
  };
  const callWithAny = (machine: unknown, ...all: unknown[]): void => {
    within(machineOf(machine), withAny, all);
  };

  function call(machine: unknown, ...all: unknown[]): void {
    if (all.length === 1) within(machineOf(machine), withOne, all[0]);
    else callWithAny(machine, ...all);
  }

  return Object.assign(Object.defineProperty(call, 'name', { value: name }), {
    on(fsm: unknown, states: Selection, hook: Hook): unknown {
      const graph = graphOf(fsm);
      checkHook(graph, `the ${name} hook`, hook);
      lists.edit(graph, states, (hooks) => [...hooks, hook]);
      return call;
    },
    off(fsm: unknown, states: Selection, hook?: Hook): unknown {
      lists.edit(graphOf(fsm), states, (hooks) => {
        const last = hook && hooks.lastIndexOf(hook);
        return hook ? hooks.filter((_, index) => index !== last) : [];
      });
      return call;
    },
  });
}

/** Runs a call at once: in the step that is under way, or else as a step of its own. */
function within(
  machine: Machine,
  job: (machine: Machine, argument: unknown) => void,
  argument: unknown,
): void {
  if (machine.visit === undefined) return;
  if (machine.root.locked) job(machine, argument);
  else step(machine.root, job, machine, argument);
}

function runSpread(hook: Hook, visit: Visit, name: string, all: unknown): void {
  runAtOnce((scope) => hook(scope, ...(all as [never])), visit, name);
}
