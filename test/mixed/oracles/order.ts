import { go } from '../features/core.js';
import { STATES } from '../world.js';

/** A machine's `go` in an update hook, before any other request of that tick, answers as `can` does. */
export function goTellsTheTruth(world, find) {
  let isFirst = false;
  let expected;
  return {
    request({ verb, part, visit, detail }) {
      const [call, hook] = world.frames;
      const isInOwnUpdate = hook?.kind === 'update' && hook.part === part && call.part === part;
      expected =
        isFirst && isInOwnUpdate && verb === 'go' && !visit ? part.machine.can(detail) : undefined;
      isFirst = !call && verb === 'update';
    },
    result(_, result) {
      if (expected !== undefined && result !== expected) find(`go gives ${result}, against can`);
      expected = undefined;
    },
  };
}

/** What was asked from outside during an async exit does not overtake an enter hook's own `go`. */
export function arrivalsComeFirst(world, find) {
  const queued = new Set();
  const leaving = new Set();
  for (const part of world.roots) {
    const moveOn = (visit) =>
      world.dice.chance(0.3) &&
      go(world, { part, visit, at: visit, state: world.dice.pick(STATES) });
    part.fsm.on('*', world.probe(part, 'arrival', moveOn));
  }
  return {
    request({ verb, part, visit }) {
      if (verb === 'go' && !visit && !world.frames.length && part.machine.pending !== undefined)
        queued.add(world.serial + 1);
    },
    result({ verb, part, visit }, result) {
      const isOnEntry =
        world.frames.at(-1)?.kind === 'arrival' && world.frames.at(-1).part === part;
      if (verb === 'go' && visit && result && isOnEntry) leaving.add(part.name);
    },
    line(text) {
      const [, name, id] = /^arrival (\w+):(?:.*"data":\{"id":(\d+))?/.exec(text) ?? [];
      if (leaving.delete(name) && queued.has(Number(id))) find("an arrival's go is overtaken");
    },
  };
}
