import { STATES, nameError, show } from '../world.js';
import { asyncHooks } from './async-hooks.js';

const ANSWERS = [true, true, true, true, false, 'Sold out'];

/** Tells the watchers of the attempt, and of its outcome. Its payload marks its checks. */
export function watchedAttempt(world, { part, at, state, payload }, onOutcome) {
  world.tell('attempt', payload, part);
  const end = (outcome) => {
    world.tell('outcome', payload, outcome);
    onOutcome?.(outcome);
  };
  world.lib
    .attempt(at, state, payload)
    .then(end, (error) => end({ reason: `with ${nameError(error)}` }));
}

function attempt(world, { part, visit, at, state }) {
  const payload = world.payload();
  const title = `attempt ${part.name} ${payload.id}`;
  const log = (outcome) => world.lateLines.push(`${title} ends ${outcome.reason ?? 'ok'}`);
  world.call({ verb: 'attempt', part, visit, detail: state }, () =>
    watchedAttempt(world, { part, at, state, payload }, log),
  );
}

function doubleClick(world, target) {
  attempt(world, target);
  attempt(world, target);
}

function reached(world, { part, state }) {
  // A restore into fresh definitions would leave this promise behind.
  if (world.options.isSaved) return;
  const title = `reached ${part.name} ${++world.serial}`;
  world.call({ verb: 'reached', part, detail: state }, () => {
    world.lib.reached(part.machine, state).then(
      (arrival) => world.lateLines.push(`${title} resolves ${show(arrival)}`),
      (error) => world.lateLines.push(`${title} rejects ${nameError(error)}`),
    );
  });
}

/** Attempts, on edges with checks that answer at once or when the driver lets them. */
export const attempts = {
  name: 'attempts',
  odds: 0.4,
  reaches: [
    ...['ok', 'closed', 'busy', 'vetoed', 'superseded'].map((end) => new RegExp(` ends ${end}`)),
    /^inner attempt/,
    /^resumed async check.*aborted=false/,
    /^edge exit/,
    /^reached.* resolves/,
    /^reached.* rejects AbortError/,
  ],
  moves: [attempt, attempt, attempt, doubleClick, reached],

  describe(world, part, { chance, pick }) {
    const { precondition, onTransition } = world.lib;
    const answer = () => world.dice.pick(ANSWERS);
    const later = world.hook(part, 'async check', async (visit, payload) => {
      const gate = new Promise((resolve, reject) => world.gates.push({ resolve, reject }));
      world.tell('checking', payload, visit);
      try {
        await world.script(part, 'async check', visit, gate);
      } finally {
        world.tell('checked', payload);
      }
      return answer();
    });
    const source = () => pick(['*', ...STATES]);

    if (chance(0.8)) precondition(part.fsm, source(), [pick(STATES), pick(STATES)], later);
    if (chance(0.5))
      precondition(part.fsm, source(), pick(STATES), world.hook(part, 'check', answer));
    if (chance(0.3)) onTransition(part.fsm, source(), pick(STATES), world.hook(part, 'edge exit'));
  },

  drive: asyncHooks.drive, // It settles the gates of both.
};
