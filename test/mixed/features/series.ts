import { STATES } from '../world.js';
import { watchedAttempt } from './attempts.js';
import { EVENTS } from './rules.js';

// Each draws all that it needs, and gives a request with its `action`. Making it rolls no dice.

const REQUESTS = {
  go: ({ machine }, { state, payload }) => ({
    detail: state,
    action: () => machine.go(state, payload),
  }),
  start: ({ machine }) => ({ action: () => void machine.start() }),
  stop: ({ machine }) => ({ action: () => machine.stop() }),
  reset: ({ machine }) => ({ action: () => void machine.reset() }),
  pop: ({ machine }, { lib }) => ({ action: () => lib.pop(machine) }),
  push: ({ machine }, { lib, state, payload }) => ({
    detail: state,
    action: () => lib.push(machine, state, payload),
  }),
  send({ machine }, { lib, dice, payload }) {
    const event = dice.pick(EVENTS);
    return { detail: event, action: () => lib.send(machine, event, payload) };
  },
  jump(root, { lib, dice, parts, state, payload }) {
    const goal = dice.pick(parts.filter((part) => part.root === root));
    const action = () => lib.jump(root.machine, lib.stateOf(goal.fsm, state), payload);
    return { detail: `${goal.name}:${state}`, action };
  },
  attempt: (part, { world, state, payload }) => ({
    detail: state,
    action: () => watchedAttempt(world, { part, at: part.machine, state, payload }),
  }),
  'start in': ({ machine }, { state }) => ({
    verb: 'start',
    detail: state,
    action: () => void machine.start(state, 1),
  }),
  restore({ machine, saved }, { lib, dice }) {
    const snapshot = JSON.parse(dice.pick(saved));
    const options = dice.pick([{}, {}, { enter: true }, { silent: true }]);
    const detail = [snapshot.status, ...Object.keys(options)].join(' ');
    return { detail, action: () => lib.restore(machine, snapshot, options) };
  },
};

const OPENINGS = [['reset'], ['reset'], ['restore'], ['restore'], ['stop', 'start in'], ['stop']];
const SEQUELS = ['go', 'start', 'start', 'send', 'send', 'jump', 'attempt', 'push', 'pop', 'stop'];

/** Keeps a snapshot of a root, for a later series to restore. */
export function keepSnapshot(world, root) {
  root.saved = [...(root.saved ?? []).slice(-3), world.save(root)];
}

/** A root's own requests: some that begin its life anew, and then others. */
export function drawSeries(world, root) {
  const { lib, dice, parts } = world;
  const sequels = SEQUELS.filter((verb) => verb !== 'push' || world.has('stacks'));
  const sequel = () => dice.pick(sequels);
  if (!root.saved) keepSnapshot(world, root);
  return [...dice.pick(OPENINGS), sequel(), ...dice.times(dice.pick([0, 3]), sequel)].map(
    (verb) => {
      const means = { world, lib, dice, parts, state: dice.pick(STATES), payload: world.payload() };
      return { verb, part: root, ...REQUESTS[verb](root, means) };
    },
  );
}

export function makeSeries(world, requests) {
  for (const request of requests) world.call(request, request.action);
}

/** Several requests in a row, after a `reset`, `restore`, `stop` or `start` that may be queued. */
export const series = {
  name: 'series',
  odds: 0.3,
  reaches: [/^inner restore.* gives/, /^outer restore.* enter gives/],
  moves: [
    (world, { part }) => makeSeries(world, drawSeries(world, part.root)),
    (world, { part }) => keepSnapshot(world, part.root),
  ],
};
