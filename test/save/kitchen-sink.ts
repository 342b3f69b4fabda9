import { defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { activePaths, finished, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { onResume, pop, push, stackOf } from 'enum-fsm/stack';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { buffer, cooldown, cooldownLeft } from 'enum-fsm/timing';
import { makeDice } from '../model/dice.js';

const STATES = ['a', 'b', 'c', 'd'];

/** A random machine that uses every extra. All its chance comes from its context, `{ seed, log }`. */
export function defineRandom(seed, depth = 2) {
  const { pick, chance, times, next } = makeDice({ seed });
  const luck = ({ context }) => makeDice(context).next();
  const note = (word) => (visit) =>
    void visit.context.log.push(
      [seed, word, visit.state, visit.from, visit.time, JSON.stringify(visit.data)].join(),
    );
  const source = () => pick([...STATES, ...STATES, '*']);
  const definition = defineFSM({ initial: 'a', states: STATES }).on(
    '*',
    note('enter'),
    note('update'),
    note('exit'),
  );
  const table = rules(definition);

  times(2, () => table.when(source(), (visit) => luck(visit) < 0.1, pick(STATES)));
  times(3, () =>
    table.after(
      source(),
      pick([0.5, 1.1, (visit) => luck(visit) * 3]),
      pick([...STATES, note('timer')]),
    ),
  );
  times(3, () => table.onEvent(source(), pick(['x', 'y']), pick(STATES)));
  if (chance(0.6)) {
    const above = pick(STATES);
    table
      .onEvent(source(), 'push', (visit, payload) => push(visit, above, payload))
      .after(above, 1, (visit) => pop(visit));
    onResume(definition, '*', note('resume'));
  }
  if (chance(0.5)) buffer(definition, 'x', next() * 2);
  if (chance(0.5)) cooldown(definition, pick(STATES), next() * 3);
  if (chance(0.4)) {
    const strategy = { score: luck, feedback: luck };
    strategies(
      definition,
      { a: strategy, b: strategy, c: luck },
      { every: next(), minTime: next(), margin: 0.2 },
    );
  }
  if (chance(0.4))
    loadChart(definition, parseTable('[d]\nexit = Note\nafter 0.7 > Default'), {
      actions: { Note: note('chart exit') },
    });
  for (const state of depth ? STATES : []) {
    times(chance(0.5) ? 2 : 0, () => {
      const entry = (visit) => (luck(visit) < 0.5 ? 'b' : undefined);
      nest(definition, state, defineRandom(Math.floor(next() * 1e9), depth - 1), {
        entry,
        history: chance(0.6),
        final: ['c'],
        exits: chance(0.3) ? { d: pick(STATES) } : {},
      });
      table.when(state, finished, pick(STATES));
    });
  }
  return definition;
}

/** One random frame of input, and a look at all that can be seen from outside. */
export function drive(machine) {
  const { pick, chance, next } = makeDice(machine.context);
  if (chance(0.5)) send(machine, pick(['x', 'y', 'push']), { size: next() });
  if (chance(0.02)) machine.stop();
  else if (chance(0.3)) machine.start();
  machine.update(next() / 2);
  const view = [
    activePaths(machine),
    stackOf(machine),
    scoresOf(machine),
    machine.previous,
    machine.time,
    STATES.map((state) => cooldownLeft(machine, state)),
  ];
  machine.context.log.push(JSON.stringify(view));
}
