import { firstDifference } from '../compare.js';
import { FEATURES } from '../features/index.js';
import { drawSeries, keepSnapshot, makeSeries } from '../features/series.js';
import { runProgram } from '../program.js';

// What a request sets off is queued behind the rest of a series in a hook, and comes before it
// outside one. So these programs keep to features that ask for nothing themselves. A stack and a
// tree do so only together, when a jump resumes a state and then goes on.
function oddsFor(seed) {
  const none = Object.fromEntries(FEATURES.map(({ name }) => [name, 0]));
  const some = { edges: 0.3, cooldowns: 0.3, attempts: 0.3, 'async hooks': 0.3, weights: 0.3 };
  return { ...none, ...some, core: 1, rules: 1, [seed % 2 ? 'stacks' : 'trees']: 1 };
}

/** A driver that makes series, and lets `perform(world, root, action)` say where. */
function driving(perform) {
  return (world) => {
    const { chance, pick } = world.dice;
    const part = world.roots[0];
    if (world.features.some((feature) => feature.drive?.(world))) return;
    if (chance(0.3)) keepSnapshot(world, part);
    if (!part.machine.running && chance(0.7))
      world.call({ verb: 'start', part }, () => void part.machine.start());
    if (chance(0.2))
      world.call({ verb: 'update', part }, () => part.machine.update(pick([0, 0.3])));
    const requests = drawSeries(world, part);
    world.log(`series ${requests.map(({ verb }) => verb).join(', ')}`);
    perform(world, part, () => makeSeries(world, requests));
  };
}

function outsideHooks(world, root, action) {
  action();
}

/** A delegate's hook makes a step in which nothing else happens. An idle machine calls none. */
function insideHook(world, root, action) {
  if (!root.errand) {
    root.errand = world.lib.delegate('errand');
    root.errand.on(root.fsm, '*', (visit, run) => run());
  }
  let isDone = false;
  const run = () => {
    isDone = true;
    action();
  };
  world.call({ verb: 'errand', part: root }, () => root.errand(root.machine, run));
  if (!isDone) action();
}

/** A series of a machine's requests does the same in a hook as outside one. */
export async function seriesKeepTheirMeaning(lib, seed) {
  const run = async (perform) => {
    const options = { odds: oddsFor(seed), hasNoExits: true, drive: driving(perform) };
    const lines = await runProgram(lib, seed, options);
    // A queued request says only that it is queued, and `settled()` looks only once a step is over.
    return lines.filter((line) => !/^(inner|outer|settled) /.test(line));
  };
  const expected = await run(outsideHooks);
  const actual = await run(insideHook);

  const line = firstDifference(expected, actual);
  if (line === undefined) return [];
  const title = expected.slice(0, line).findLast((text) => text.startsWith('series '));
  return [`${title}: outside a hook ${expected[line]}, but inside one ${actual[line]}`];
}
