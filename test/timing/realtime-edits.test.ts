import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createFSM, defineFSM, during } from 'enum-fsm';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { realtime } from 'enum-fsm/timing';
import { expect, it, vi } from 'vitest';
import { flush } from '../recorder.js';
import { freezeFor, machine, pass, timed, useFakeTime } from './fake-time.js';

useFakeTime();

const leave = { update: ({ go }) => go('b') };

it.each([
  ['a new timer', (fsm) => rules(fsm).after('a', 2, 'b')],
  ['a new when rule', (fsm) => rules(fsm).when('a', () => true, 'b')],
  ['a new update hook', (fsm) => fsm.on('a', leave)],
  ['a new stay', (fsm) => during(fsm, 'a', () => leave)],
  ['a new sequence', (fsm) => sequence(fsm, 'a').wait(0.5).go('b')],
  ['a new child', (fsm) => nest(fsm, 'a', defineFSM({ initial: 'x' }), { exits: { x: 'b' } })],
  ['a chart', (fsm) => loadChart(fsm, parseTable('[a]\nafter 2 > b\n[b]'))],
])('wakes each sleeping machine of a definition for %s', async (_, edit) => {
  const definition = defineFSM({ initial: 'a' });
  const all = [definition.spawn(), definition.spawn()];
  for (const one of all) realtime(one);
  await pass(1);

  edit(definition);
  await pass(1);

  expect(all.map(({ state }) => state)).toEqual(['b', 'b']);
});

it('wakes for each edit of a child, also through a table that was opened before', async () => {
  const [fsm, child] = [machine(), machine()];
  const table = rules(child);
  nest(fsm, 'a', child);
  realtime(fsm);

  for (const [from, to] of ['ab', 'bc']) await (table.after(from, 1, to), pass(1));

  expect(child.state).toBe('c');
});

it('leaves a state that a reload has dropped', async () => {
  const fsm = createFSM();
  loadChart(fsm, parseTable('initial = a\n[a]\n[b]'));
  realtime(fsm);
  fsm.go('b');

  loadChart(fsm, parseTable('initial = a\n[a]'));
  await pass(0.002);

  expect([fsm.state, vi.getTimerCount()]).toEqual(['a', 0]);
});

it('lets go of its timer after clear()', async () => {
  const fsm = timed();
  realtime(fsm);

  fsm.clear();
  await pass(0);

  expect(vi.getTimerCount()).toBe(0);
});

it('takes a new timer that is overdue before a request', async () => {
  const fsm = machine();
  realtime(fsm);
  await pass(5);

  rules(fsm).after('a', 1, 'b');
  fsm.go('c');

  expect(fsm.previous).toBe('b');
});

it('sets no timer for an edit once it is cancelled', () => {
  const fsm = machine();
  realtime(fsm)();

  rules(fsm).after('a', 1, 'b');

  expect(vi.getTimerCount()).toBe(0);
});

it('lets a machine that waits for nothing be collected, while its definition lives', async () => {
  vi.useRealTimers();
  setFlagsFromString('--expose-gc');
  const definition = defineFSM({ initial: 'a' });
  const all = Array.from({ length: 20 }, () => new WeakRef(definition.spawn()));
  all.forEach((one) => realtime(one.deref()));

  await flush();
  runInNewContext('gc')();

  expect([all.filter((one) => one.deref()), definition.states]).toEqual([[], ['a']]);
});

it('fires timers and ticks, however often the description is edited', async () => {
  const update = vi.fn();
  const fsm = timed().on('a', { update });
  realtime(fsm, { every: 0.1 });

  for (let count = 0; count < 1001; count++) {
    freezeFor(0.001);
    fsm.enable('b');
    await pass(0);
  }

  expect([fsm.state, update.mock.calls.length]).toEqual(['b', 10]);
});
