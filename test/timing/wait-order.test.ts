import { nest } from 'enum-fsm/nest';
import { wait } from 'enum-fsm/timing';
import { expect, it } from 'vitest';
import { recorded, visits } from '../recorder.js';

it("ticks a wait that began after the state's children behind them, and an earlier one before", () => {
  const { fsm, child, log, say, start } = recorded();
  const all = visits(fsm);
  fsm.on('a', (visit) => void wait(visit, 5, say('early')));
  nest(fsm, 'a', child('x'));
  start();
  wait(all[0], 5, say('late'));

  fsm.update(1);

  expect(log()).toBe('~a early ~x late');
});

it('skips the other waits once a progress callback has called go', () => {
  const { fsm, log, say, start } = recorded();
  fsm.on('a', (visit) => {
    wait(visit, 5, () => visit.go('b'));
    wait(visit, 5, say('second'));
  });
  start();

  fsm.update(1);

  expect(log()).toBe('~a -a +b');
});

it('reports no progress in a tick whose update hook has called go', () => {
  const { fsm, log, say, start } = recorded();
  fsm.on('a', {
    enter: (visit) => void wait(visit, 5, say('progress')),
    update: ({ go }) => go('b'),
  });
  start();

  fsm.update(1);

  expect(log()).toBe('~a -a +b');
});

it("reports no progress in a tick in which a child's hook has left the state", () => {
  const { fsm, child, log, say, start } = recorded();
  const all = visits(fsm);
  nest(fsm, 'a', child('x').on('x', { update: () => all[0].go('b') }));
  start();
  wait(all[0], 5, say('progress'));

  fsm.update(1);

  expect(log()).toBe('~a ~x -x -a +b');
});
