import { twinOf } from '../program.js';

/** Whatever `save` returns, after any request in or outside a step, loads in another definition. */
export function snapshotsLoad(world, find) {
  const { lib } = world;
  const twin = twinOf(world);
  return {
    result({ part: { root } }) {
      const text = world.save(root);
      try {
        lib.restore(twin().partNamed(root.name).machine, JSON.parse(text));
      } catch (error) {
        // The hooks that a snapshot owes run at once, and may meet errors of their own.
        if (error.code === 'invalid-snapshot') find(`a snapshot is refused: ${error.message}`);
      }
    },
  };
}
