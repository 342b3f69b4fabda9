import { show } from '../world.js';
import { mayLosePaths } from './chart-growth.js';

const kindsFor = (world) =>
  mayLosePaths(world) ? ['subscriber'] : ['subscriber', 'deep subscriber', 'tree listener'];

/** Adds a subscription `{ kind, store?, shown, end }` to a part, unless its first call throws. */
function listen(world, part, kind, { isInSetUp }) {
  const { lib, options } = world;
  // A reset tells the stores of inactive children in no set order, and a restore may change it.
  if (part.parent && options.isSaved && (world.has('resets') || world.has('series'))) return;
  const isTree = kind === 'tree listener';
  const store = isTree ? undefined : lib.toStore(part.machine, { deep: kind !== 'subscriber' });
  const subscription = { kind, store, isInSetUp };
  let calls = 0;

  const react = (value, isFirst) => {
    const title = isFirst ? `new ${kind}` : kind;
    // A snapshot need not hold the last data of a child that is not running.
    const isUnsaved = options.isSaved && store && part.parent && !part.machine.running;
    world.log(`${title} ${part.name} ${show(isUnsaved ? { ...value, data: undefined } : value)}`);
    const isResetting = world.frames.some(({ verb }) => verb === 'reset');
    world.meddle(part, undefined, isFirst || isResetting ? 0.3 : 0.06);
    return world.mayReject(part, title, isFirst ? 0.3 : 0.05);
  };
  const listener = (value) => {
    const isFirst = !isTree && calls++ === 0;
    try {
      if (isFirst && isInSetUp) return undefined;
      return world.within({ part, kind, subscription }, () => react(value, isFirst));
    } finally {
      subscription.shown = value;
    }
  };

  subscription.end = isTree ? lib.onTreeChange(part.machine, listener) : store.subscribe(listener);
  part.subscriptions.push(subscription);
}

function subscribe(world, { part }) {
  const kind = world.dice.pick(kindsFor(world));
  world.call({ verb: 'subscribe', part, detail: kind }, () => listen(world, part, kind, {}));
}

/** Store subscribers and tree listeners, which make requests, throw and reject like any hook. */
export const listeners = {
  name: 'listeners',
  odds: 0.4,
  reaches: [
    /^new subscriber/,
    /^subscriber \w+\//,
    /^deep subscriber/,
    /^tree listener/,
    /^inner subscribe/,
  ],
  moves: [subscribe, subscribe],

  describe(world, part, { chance, pick }) {
    part.subscriptions = [];
    if (part.machine && chance(0.6))
      listen(world, part, pick(kindsFor(world)), { isInSetUp: true });
  },

  letGo(world) {
    for (const part of world.parts) {
      for (const { isInSetUp, end } of part.subscriptions) if (!isInSetUp) end();
      part.subscriptions = part.subscriptions.filter(({ isInSetUp }) => isInSetUp);
    }
  },
};
