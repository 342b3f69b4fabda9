import { defineFSM } from 'enum-fsm';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { onPause, onResume, pop, push, unwind } from 'enum-fsm/stack';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { flush } from '../recorder.js';
import { makeDice, operations } from './dice.js';

const STATES = ['a', 'b', 'c'];
const CALLS_PER_RUN = 50;

/** Drives a random tree with stacks from outside and from within, and returns the broken invariants. */
async function stress(seed) {
  const { pick, chance, times } = makeDice({ seed });
  const broken = [];
  const entered = new Map();
  const visits = [];
  const promises = [];
  const unreported = new Set();
  let fuel = 0;

  const mistake = () => {
    const error = new Error('planned');
    unreported.add(error);
    return error;
  };
  const act = () => {
    const visit = pick(visits.slice(-8));
    const machine = visit?.machine ?? root;
    const at = chance(0.5) ? machine : (visit ?? root);
    const state = pick(STATES);
    const wasDead = visit?.signal.aborted;
    pick([
      () => machine.go(state),
      () => machine.reenter(state),
      () => visit?.go(state) && wasDead && broken.push('a dead visit went somewhere'),
      () =>
        visit &&
        (push(visit, state) || pop(visit) || send(visit, 'e')) &&
        wasDead &&
        broken.push('a dead visit acted'),
      () => push(at, state),
      () => pop(at),
      () => send(at, 'e'),
      () => chance(0.3) && unwind(at),
      () => chance(0.2) && machine.stop(),
      () => root.start(),
    ])();
  };
  const settleOne = () => {
    const [promise] = promises.splice(promises.indexOf(pick(promises)), 1);
    if (chance(0.2)) promise?.reject(mistake());
    else promise?.resolve();
  };
  const misbehave = (mayBeAsync) => {
    if (fuel-- <= 0) return undefined;
    if (chance(0.3)) act();
    if (chance(0.1)) throw mistake();
    return mayBeAsync && chance(0.15)
      ? new Promise((resolve, reject) => promises.push({ resolve, reject }))
      : undefined;
  };

  function define(parent, name, depth, options) {
    const definition = defineFSM({ initial: 'a', ...options });
    const keyOf = (state) => `${parent}/${name}:${state}`;
    definition.on('*', {
      enter(visit) {
        if (entered.has(keyOf(visit.state))) broken.push(`entered ${keyOf(visit.state)} twice`);
        if (parent && !entered.has(parent))
          broken.push(`entered ${keyOf(visit.state)} without its parent`);
        entered.set(keyOf(visit.state), { isPaused: false });
        visits.push(visit);
        return misbehave(true);
      },
      update({ state }) {
        if (entered.get(keyOf(state))?.isPaused !== false)
          broken.push(`ticked ${keyOf(state)}, which is not active`);
        misbehave(false);
      },
      exit({ state }) {
        if (!entered.delete(keyOf(state))) broken.push(`exited ${keyOf(state)} twice`);
        if ([...entered.keys()].some((key) => key.startsWith(`${keyOf(state)}/`)))
          broken.push(`exited ${keyOf(state)} before its child`);
        return misbehave(true);
      },
    });
    for (const [add, isPaused] of [
      [onPause, true],
      [onResume, false],
    ]) {
      add(definition, '*', ({ state }) => {
        if (entered.get(keyOf(state))?.isPaused !== !isPaused)
          broken.push(`pause and resume of ${keyOf(state)} do not alternate`);
        entered.set(keyOf(state), { isPaused });
        return misbehave(true);
      });
    }
    const source = () => pick([...STATES, '*']);
    const guard = () => (misbehave(false), fuel > 0 && chance(0.3));
    times(2, () =>
      rules(definition)
        .when(source(), guard, pick(STATES))
        .after(source(), 2, pick(STATES))
        .onEvent(source(), 'e', pick(STATES)),
    );
    for (const state of depth ? STATES : []) {
      times(2, (_, index) => {
        nest(definition, state, define(keyOf(state), index, depth - 1), {
          history: chance(0.5),
          exits: chance(0.3) ? { c: pick(STATES) } : {},
        });
      });
    }
    return definition;
  }

  const onError = (error) =>
    unreported.delete(error) || broken.push(`an unplanned or repeated error: ${error.stack}`);
  const root = define('', 'root', 2, { onError }).spawn();
  for (let call = 0; call < CALLS_PER_RUN; call++) {
    fuel = 15;
    pick([act, act, () => root.update(), settleOne])();
    await flush();
  }

  fuel = 0;
  for (const { resolve } of promises) resolve();
  await root.start().settled();
  if (!root.reenter('b') || root.pending || activePaths(root).length === 0)
    broken.push('the machine is stuck');
  root.stop();
  if (entered.size) broken.push(`never exited ${[...entered.keys()]}`);
  if (unreported.size) broken.push('an error was lost');
  return broken;
}

it('keeps its invariants in trees with stacks', { timeout: 3_600_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.noBias(fc.nat()),
      async (seed) => void expect(await stress(seed)).toEqual([]),
    ),
    { seed: 1, numRuns: operations(20_000) / CALLS_PER_RUN, endOnFailure: true },
  );
});
