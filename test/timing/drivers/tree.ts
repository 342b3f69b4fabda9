import { defineFSM } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { finished, nest, stateOf } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { onResume, pop, push } from 'enum-fsm/stack';
import { cooldown, wait } from 'enum-fsm/timing';
import { STATES, diceFor } from '../../mixed/world.js';

export const EVENTS = ['x', 'y', 'push', 'pop', 'flip'];
const DELAYS = [0.1, 0.2, 0.3, 0.7, 1.1, 2];

/**
 * Defines the tree of a seed afresh. `outside` is what outlives a restore: `log`, the `dice` that
 * delays are drawn with, and `isOpen`, which the guards read. With `isLively`, it also has
 * async hooks, tasks and `when` rules.
 */
export function defineTree(seed, outside) {
  const defined = [];

  function definePart(name, depth) {
    const dice = diceFor(seed, name);
    const { chance, pick, times } = dice;
    const fsm = defineFSM({
      initial: 'a',
      states: STATES,
      onError: ({ code }) => outside.log(`error ${code}`),
    });
    const note = (what) => (visit) => outside.log(`${what} ${name}:${visit.state}`);
    defined.push(fsm);
    fsm.on('*', { enter: note('enter'), exit: note('exit') });
    onResume(fsm, '*', note('resume'));

    for (const state of ['a', 'b'].filter(() => chance([0.7, 0.25, 0][depth])))
      for (const region of [0, ...times(1, () => 1)])
        nest(fsm, state, definePart(`${name}/${state}${region}`, depth + 1), {
          final: ['c'],
          history: pick([false, true, 'deep']),
          exits: chance(0.2) ? { d: 'c' } : {},
        });

    const draw = (visit) => {
      note('draw')(visit);
      return outside.dice.pick(DELAYS);
    };
    const part = {
      fsm,
      outside,
      note,
      delay: () => (chance(0.3) ? draw : pick(DELAYS)),
      farTarget: () => stateOf(pick(defined), pick(STATES)),
    };
    addTimers(part, dice);
    addEvents(part, dice);
    times(2, () => addSequence(part, dice));
    // A `when` rule that opens just as a timer is due may come before or after it.
    times(2, () => cooldown(fsm, outside.isLively ? 'a' : pick(STATES), pick(DELAYS)));
    if (outside.isLively) addLively(part, dice);
    return fsm;
  }

  return definePart('root', 0);
}

function addTimers({ fsm, outside, note, delay, farTarget }, { chance, pick, times }) {
  const callback = (what, act) => (visit) => {
    note(what)(visit);
    act?.(visit);
  };
  const outcome = () =>
    pick([
      pick(STATES),
      farTarget(),
      callback('callback'),
      callback('timer sends', (visit) => send(visit, 'x')),
      callback('timer pushes', (visit) => push(visit, 'c')),
      callback('timer pops', pop),
    ]);
  const options = () => (chance(0.2) ? { if: () => outside.isOpen } : {});

  for (const state of STATES)
    if (chance(0.7)) rules(fsm).after(state, delay(), pick(STATES), options());
  times(4, () => rules(fsm).after(pick([...STATES, '*']), delay(), outcome(), options()));
}

function addEvents({ fsm, outside, farTarget }, { chance, pick, times }) {
  const table = rules(fsm);
  const source = () => pick([...STATES, '*']);
  const pushed = pick(STATES);

  times(3, () =>
    table.onEvent(source(), pick(['x', 'y']), chance(0.3) ? farTarget() : pick(STATES)),
  );
  table.onEvent(source(), 'push', (visit) => push(visit, pushed));
  table.onEvent(source(), 'pop', (visit) => pop(visit));
  table.onEvent('*', 'flip', () => (outside.isOpen = !outside.isOpen));
}

function addSequence({ fsm, note, delay, farTarget }, { chance, pick }) {
  const steps = sequence(fsm, pick(STATES));
  const noteEnd = (visit, progress) => progress === 1 && note('over')(visit);

  steps.repeat(pick([1, 2, Infinity]), (round) => round.wait(delay()).do(note('step')));
  if (chance(0.4)) steps.over(delay(), noteEnd);
  if (chance(0.7)) steps.wait(delay()).go(chance(0.3) ? farTarget() : pick(STATES));
}

/** What takes no time leads only to a later state, so that it cannot go round at one instant. */
function addLively({ fsm, outside, note }, { chance, pick, times }) {
  const edge = () => pick(['ab', 'ac', 'bc', 'bd', 'cd']);
  const elsewhere = async () => void (await null, await null, await null);
  const script = (delay, to) => async (visit) => {
    await wait(visit, delay);
    note('script')(visit);
    await elsewhere();
    if (to) visit.go(to);
  };
  const open = () => outside.isOpen;

  for (const [from, to] of times(2, edge)) rules(fsm).when(from, pick([open, finished]), to);
  // A state has one kind of work, as a leap goes on past all of it while any is in a `wait`.
  const kinds = [
    (state) => fsm.on(state, script(pick(DELAYS), pick(STATES))),
    (state) => rules(fsm).after(state, pick(DELAYS), script(pick(DELAYS), pick(STATES))),
    (state) =>
      state < 'd' && task(fsm, state, elsewhere, { done: pick(STATES.filter((to) => to > state)) }),
  ];
  for (const state of STATES) if (chance(0.4)) pick(kinds)(state);
  if (chance(0.3)) fsm.on(pick(STATES), { exit: pick([elsewhere, script(pick(DELAYS))]) });
}
