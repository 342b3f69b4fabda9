import { STATES, show } from '../world.js';
import { gated } from './async-hooks.js';

const SELECTIONS = [...STATES, ['a'], ['a', 'b'], ['b', 'c', 'd'], { except: ['b'] }, '*'];

/** Each form of what `begin` may return. */
const RESULTS = [
  () => undefined,
  ({ exit }) => exit,
  ({ exit }) => ({ exit }),
  ({ update }) => ({ update }),
  (both) => both,
  (both) => both,
];

/** The user's code in a stay. A restore begins a stay anew, so in a saved run only its updates show. */
function callbacksFor(world, { part, spansVisits }, isAsync) {
  const update = world.hook(part, 'stay update');
  if (world.options.isSaved) return { update };

  const beginSpan = ({ machine, state, from, data }) =>
    world.within({ part, kind: 'span begin' }, () => {
      part.machine = machine;
      world.log(`span begin ${part.name}:${state} ${show({ from, data })}`);
      world.meddle(part);
    });
  return {
    begin: spansVisits ? beginSpan : world.hook(part, 'stay begin'),
    update,
    exit: isAsync ? gated(world, part, 'async stay exit') : world.hook(part, 'stay exit'),
  };
}

/** Makes one call of `during`, which is a _plan_, and tells the watchers what its stays do. */
export function addPlan(world, part, { chance, pick }) {
  const states = pick(SELECTIONS);
  const covers = (state) =>
    states.except ? !states.except.includes(state) : states === '*' || states.includes(state);
  const plan = { part, covers, spansVisits: !STATES.includes(states), isCleared: false };
  const shape = pick(RESULTS);
  const { begin, update, exit } = callbacksFor(
    world,
    plan,
    chance(0.3) && world.has('async hooks'),
  );

  part.plans.push(plan);
  world.lib.during(part.fsm, states, (scope) => {
    const stay = { plan, scope, isOwedExit: false };
    const telling = (news, callback) => (given) => {
      world.tell(news, stay, given);
      return callback?.(given);
    };
    telling('stayBegin', begin)(scope);
    const result = shape({
      update: telling('stayUpdate', update),
      exit: telling('stayExit', exit),
    });
    stay.isOwedExit = typeof result === 'function' || !!result?.exit;
    return result;
  });
}

/** `during`, for one state and for several, with every form of result. */
export const stays = {
  name: 'stays',
  odds: 0.4,
  reaches: [
    ...['stay begin', 'span begin', 'stay update', 'stay exit'].map(
      (kind) => new RegExp(`^${kind} \\w+/`),
    ),
    /^resumed async stay exit.*aborted=false/,
  ],

  describe(world, part, dice) {
    part.plans = [];
    addPlan(world, part, dice);
    dice.times(2, () => addPlan(world, part, dice));
  },
};
