/** In a tree that has `onError`, what a callback rejects with gets there, and only once. */
export function rejectionsAreHandled(world, find) {
  const expected = new Map();
  return {
    rejection({ part, kind, error }) {
      if (part.root.settings.onError) expected.set(error, { kind, times: 0 });
    },
    handled(error) {
      if (expected.has(error)) expected.get(error).times++;
    },
    idle() {
      for (const [{ message }, { kind, times }] of expected) {
        const isUnhandled = world.lines.includes(`unhandled ${message}`);
        if (isUnhandled) find(`the rejection of the ${kind} is unhandled`);
        else if (times !== 1) find(`the rejection of the ${kind} reaches onError ${times} times`);
      }
      expected.clear();
    },
  };
}
