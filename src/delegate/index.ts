import {
  FSMError,
  Slot,
  checkHook,
  editLists,
  graphOf,
  optionsOf,
  quote,
  type Hook,
  type Selection,
  type StateLists,
} from '../seam/index.js';
import { callOf } from './call.js';
import type { Delegate, DelegateOptions } from './types.js';

export type { Delegate, DelegateOptions } from './types.js';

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
export function delegate(name: unknown, options?: DelegateOptions): Delegate {
  const { paused = false } = optionsOf(undefined, options);
  if (typeof name !== 'string' || !name)
    throw new FSMError(
      'invalid-argument',
      `the name of a delegate is ${quote(name)}. Use a string such as "draw".`,
    );
  const hooks: StateLists<Hook> = new Slot();
  const call = callOf({ name, reachesPaused: paused, hooks });
  Object.defineProperty(call, 'name', { value: name });

  const self: Delegate = Object.assign(call, {
    on(fsm: unknown, states: Selection, hook: Hook): Delegate {
      const graph = graphOf(fsm);
      checkHook(graph, `the ${name} hook`, hook);
      editLists(hooks, graph, states, (list) => [...list, hook]);
      return self;
    },
    off(fsm: unknown, states: Selection, hook?: Hook): Delegate {
      const graph = graphOf(fsm);
      if (hook !== undefined) checkHook(graph, `the ${name} hook`, hook);
      editLists(hooks, graph, states, (list) => (hook ? withoutLast(list, hook) : []));
      return self;
    },
  });
  return self;
}

function withoutLast(list: readonly Hook[], hook: Hook): Hook[] {
  const last = list.lastIndexOf(hook);
  return list.filter((_, index) => index !== last);
}
