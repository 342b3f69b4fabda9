import { createFSM } from 'enum-fsm';
import { rules, send } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { buffer, clock, wait } from 'enum-fsm/timing';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { started } from '../recorder.js';

beforeEach(
  () => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] }),
);
afterEach(() => void vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTime(seconds * 1000);

/** A machine that keeps the event `jump` for a second, and takes it once `isOpen` is set. */
function buffered() {
  const fsm = createFSM({ initial: 'a', context: { isOpen: false } }).start();
  rules(fsm).onEvent('a', 'jump', 'b', { if: ({ context }) => context.isOpen });
  buffer(fsm, 'jump', 1);
  return fsm;
}

it('ages a buffered event from when it was sent, not from the tick before', () => {
  const fsm = buffered();
  clock(fsm, { every: 2 });
  pass(1.5);
  send(fsm, 'jump');
  fsm.context.isOpen = true;

  pass(0.5);

  expect(fsm.state).toBe('b');
});

it('ages an event that was buffered before the clock began', () => {
  const fsm = buffered();
  send(fsm, 'jump');
  clock(fsm, { every: 2 });
  fsm.context.isOpen = true;

  pass(2);

  expect(fsm.state).toBe('a');
});

it('keeps such an event while it is young enough', () => {
  const fsm = buffered();
  send(fsm, 'jump');
  clock(fsm, { every: 0.25 });
  pass(0.5);
  fsm.context.isOpen = true;

  pass(0.25);

  expect(fsm.state).toBe('b');
});

it('gives whole ticks to the wait of an exit that began before the clock', () => {
  const { fsm } = started();
  const progress = [];
  fsm.on('a', { exit: (departure) => wait(departure, 4, (share) => progress.push(share)) });
  fsm.go('b');

  clock(fsm, { every: 1 });
  pass(3);

  expect(progress).toEqual([0.25, 0.5, 0.75]);
});

it.each(
  Object.entries({
    'an after rule': (fsm) => rules(fsm).after('a', 1, 'b'),
    'a sequence': (fsm) => sequence(fsm, 'a').wait(1).go('b'),
  }),
)('gives the state that %s enters the time that a slow exit hook took', (_, addTimer) => {
  const { fsm } = started();
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  fsm.on('a', { exit: () => void now.mockReturnValue(1250) });
  addTimer(fsm);
  clock(fsm, { every: 1 });

  now.mockReturnValue(1000);
  pass(1);
  now.mockReturnValue(2000);
  pass(1);

  expect(fsm).toMatchObject({ state: 'b', time: 1 });
});

it('keeps one clock right when another is cancelled twice', () => {
  const { fsm } = started();
  const cancel = clock(fsm, { every: 5 });
  clock(fsm, { every: 1 });
  cancel();
  cancel();

  pass(0.75);
  fsm.go('b');
  pass(0.25);

  expect(fsm.time).toBe(0.25);
});

it('ends at a stop, even if a listener starts the machine again', () => {
  const { fsm } = started();
  clock(fsm);
  fsm.onChange((to) => to === undefined && fsm.start());

  fsm.stop();

  expect([fsm.running, vi.getTimerCount()]).toEqual([true, 0]);
});

it('ticks a machine that was started by hand, and has no initial state', () => {
  const fsm = createFSM().start('a');

  clock(fsm, { every: 1 });
  pass(2);

  expect(fsm.time).toBe(2);
});
