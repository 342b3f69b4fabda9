/** The subscription whose listener is being called while an earlier call of it is still under way. */
function reenteredIn({ frames }) {
  const { subscription } = frames.at(-1) ?? {};
  const calls = frames.filter((frame) => frame.subscription === subscription);
  return subscription && calls.length > 1 ? subscription : undefined;
}

/** A listener is never re-entered, and the last value that it finishes with is the store's. */
export const listenersKeepUp = (world, find) => ({
  line() {
    const subscription = reenteredIn(world);
    if (subscription) find(`a ${subscription.kind} is re-entered`);
  },
  idle() {
    for (const { kind, store, shown } of world.parts.flatMap((part) => part.subscriptions ?? []))
      if (store && shown !== store.get()) find(`a ${kind} ends on an old value`);
  },
});

/** After `reset()` a machine is at rest, whoever has asked otherwise. Only `onError` comes later. */
export function resetsHold(world, find) {
  let askers = new Set();
  let isHandled = false;
  const isOuterReset = ({ verb, part }) => verb === 'reset' && !part.parent && !world.frames.length;
  return {
    request(request) {
      if (isOuterReset(request)) [askers, isHandled] = [new Set(), false];
      else askers.add(world.frames.at(-1)?.kind);
    },
    handled: () => (isHandled = true),
    result(request) {
      if (isOuterReset(request) && !isHandled && request.part.machine.running)
        find(`a reset is undone by: ${[...askers].join(', ')}`);
    },
  };
}
