// Marks are stored, so a later release must word them alike to know what they stand for.
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { nest } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { expect, it } from 'vitest';

const machine = () => createFSM({ initial: 'a' });

it('marks a region by its name, or else by how it starts', () => {
  const fsm = machine();
  nest(fsm, 'a', defineFSM({ name: 'legs', initial: 'x' }));
  nest(fsm, 'a', defineFSM({ initial: 'x' }));
  nest(fsm, 'a', defineFSM(), { entry: () => 'x' });

  expect(save(fsm.start()).visit.regionMarks).toEqual([
    'named "legs"',
    'starts in "x"',
    'starts by entry',
  ]);
});

it('marks a timer by its label, or else by its delay and its targets in any order', () => {
  const fsm = machine();
  loadChart(fsm, parseTable('[a]\nafter 9 > Default'));
  rules(fsm)
    .after('a', 1, 'b', { label: 'fade' })
    .after('a', () => 2, weighted({ c: 1, b: 1 }));

  expect(save(fsm.start()).visit.details.timerMarks).toEqual([
    'after 9 goes to origin',
    'named "fade"',
    'after a computed amount goes to "b" or "c"',
  ]);
});

it('marks a sequence by its steps', () => {
  const fsm = machine();
  sequence(fsm, 'a')
    .wait(1)
    .repeat(2, (steps) => steps.until(() => true))
    .if(
      () => true,
      (steps) => steps.go('b'),
    );

  expect(save(fsm.start()).visit.details.sequenceMarks).toEqual([
    'wait 1, repeat 2, round3, until, again-2, if3, go "b", else1',
  ]);
});
