import { flush } from '../recorder.js';
import { FEATURES } from './features/index.js';
import { STATES, World, diceFor, nameError, show } from './world.js';

export const CALLS_PER_PROGRAM = 40;

/**
 * Runs the program of a seed on a library, and returns its log.
 *
 * - `isSaved` keeps to what a snapshot can carry.
 * - `odds` replaces the odds of features, by name.
 * - `hasNoExits` keeps children from sending their parents on.
 * - `drive(world)` takes the place of the driver.
 * - `watch(world)` makes the watchers.
 * - `atRest(world)` is called between some calls, when no async hook is running that anything waits for.
 */
export async function runProgram(lib, seed, options = {}) {
  const world = new World(lib, seed, chooseFeatures(seed, options), options);
  build(world);
  if (options.watch) world.watchers = options.watch(world);

  await catchingRejections(world, async () => {
    for (let call = 0; call < CALLS_PER_PROGRAM; call++) {
      (options.drive ?? drive)(world);
      await flush();
      for (const line of world.lateLines.splice(0).sort()) world.log(line);
      for (const part of world.parts) if (part.machine) world.log(view(world, part));
      world.tell('idle');
      if (world.dice.chance(0.3) && !world.awaitedScripts().length) {
        dropHandles(world);
        options.atRest?.(world);
      }
    }
  });
  world.tell('end');
  return world.lines;
}

/** Saves the machines, and goes on with copies made from fresh definitions. */
export function moveIntoCopies(world) {
  const texts = world.roots.map((root) => world.save(root));
  world.isMuted = true;
  rebuild(world);
  world.roots.forEach(({ machine }, index) => world.lib.restore(machine, JSON.parse(texts[index])));
  world.isMuted = false;
}

/** Replaces the machines with new ones, from fresh definitions that have had the same edits. */
export function rebuild(world) {
  build(world);
  for (const edit of world.edits) edit(world);
}

/** Makes a function that gives a silent copy of a world's machines, with the edits so far. */
export function twinOf(world) {
  const twin = new World(world.lib, world.seed, world.features, world.options);
  twin.isMuted = true;
  build(twin);
  let edited = 0;
  return () => {
    while (edited < world.edits.length) world.edits[edited++](twin);
    return twin;
  };
}

function chooseFeatures(seed, options) {
  const isDrawn = ({ name, odds }) => diceFor(seed, name).chance(options.odds?.[name] ?? odds);
  return FEATURES.filter(isDrawn);
}

/** Describes two trees, which call each other. A second call describes the same ones afresh. */
function build(world) {
  for (const name of ['main', 'other']) definePart(world, name, undefined);
}

function definePart(world, name, parent) {
  const { lib, seed } = world;
  const { chance, next } = diceFor(seed, name);
  let part = world.partNamed(name);
  if (!part) world.parts.push((part = { name, parent, depth: parent ? parent.depth + 1 : 0 }));
  part.root = parent?.root ?? part;
  part.children = [];
  part.isFSM = chance(0.5) && (!parent || parent.isFSM);

  const settings = { initial: 'a' };
  if (chance(0.6)) settings.states = STATES;
  for (const feature of world.features) Object.assign(settings, feature.settings?.(world, part));
  part.settings = settings;
  part.fsm = part.isFSM ? lib.createFSM(settings) : lib.defineFSM(settings);
  part.machine = part.isFSM ? part.fsm : parent ? undefined : part.fsm.spawn();

  const defineChild = (childName) => definePart(world, childName, part);
  const setUp = world.features.map((feature) => ({ feature, rank: next() }));
  setUp.sort((one, other) => one.rank - other.rank);
  for (const { feature } of setUp)
    feature.describe?.(world, part, diceFor(seed, `${name} ${feature.name}`), defineChild);
  parent?.children.push(part);
  return part;
}

function drive(world) {
  const { chance, pick } = world.dice;
  world.fuel = 4;
  if (world.features.some((feature) => feature.drive?.(world))) return;
  if (chance(0.5)) return world.move(world.anyTarget());
  const part = world.roots[chance(0.75) ? 0 : 1];
  const dt = pick([0, 0.1, 0.25, 0.25, 0.35, 0.5, 1.3]);
  if (!part.machine.running && chance(0.6))
    world.call({ verb: 'start', part }, () => void part.machine.start());
  else world.call({ verb: 'update', part, detail: dt }, () => part.machine.update(dt));
}

function view(world, part) {
  const views = world.features.map((feature) => feature.view?.(world, part));
  return `view ${part.name} ${show(Object.assign({}, ...views))}`;
}

/** Lets go of all that a restore would make stale, whether or not one follows. */
export function dropHandles(world) {
  world.handles = [];
  world.gates = [];
  world.scripts.clear();
  for (const feature of world.features) feature.letGo?.(world);
  for (const part of world.parts) if (part.parent && !part.isFSM) part.machine = undefined;
}

/** Without `onError`, an async hook's error is an unhandled rejection, which belongs in the log. */
async function catchingRejections(world, action) {
  const others = process.listeners('unhandledRejection');
  process.removeAllListeners('unhandledRejection');
  process.on('unhandledRejection', (error) =>
    world.lateLines.push(`unhandled ${nameError(error)}`),
  );
  try {
    await action();
  } finally {
    process.removeAllListeners('unhandledRejection');
    for (const listener of others) process.on('unhandledRejection', listener);
  }
}
