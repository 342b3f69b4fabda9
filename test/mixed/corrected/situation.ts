// What a watcher can tell about a running program through the public API.

export const isExit = ({ kind }) => kind.endsWith('exit');
export const framesOf = (world, { root }) => world.frames.filter(({ part }) => part.root === root);
export const scriptsOf = (world, { root }) =>
  world.liveScripts().filter(({ part }) => part.root === root);
export const isHeld = (world, part) => scriptsOf(world, part).some(isExit);
export const isTicking = (world, part) => framesOf(world, part)[0]?.verb === 'update';
export const wouldQueue = (world, part) => framesOf(world, part).length > 0 || isHeld(world, part);

/** Whether a child is inactive or paused. */
export function isAside(world, part) {
  if (!part.parent) return false;
  const isPausing = ({ kind }) => kind === 'pause' || kind === 'resume';
  return (
    !part.machine.running ||
    world.lib.childOf(part.root.machine, part.fsm) !== part.machine ||
    framesOf(world, part).some(isPausing)
  );
}
