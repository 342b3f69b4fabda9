import { createFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { pop, push } from 'enum-fsm/stack';
import { clock, cooldown, cooldownLeft, wait } from 'enum-fsm/timing';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';

beforeEach(
  () => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] }),
);
afterEach(() => void vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTime(seconds * 1000);

function pauseFor(machine, seconds) {
  push(machine, 'menu');
  pass(seconds);
  pop(machine);
}

it('keeps the time that a state had before it was paused', () => {
  const game = createFSM({ initial: 'level' }).start();
  clock(game, { every: 1 });
  pass(0.8);

  pauseFor(game, 0);
  pass(0.2);

  expect(game.time).toBeCloseTo(1);
  pass(1);
  expect(game.time).toBeCloseTo(2);
});

it('counts only the time that was not paused, for children, waits and cooldowns too', () => {
  const game = createFSM({ initial: 'level' });
  const legs = createFSM({ initial: 'dash' });
  let waited = 0;
  legs.on('walk', (visit) => void wait(visit, 10, (progress) => (waited = progress * 10)));
  cooldown(legs, 'dash', 10);
  nest(game, 'level', legs);
  clock(game.start(), { every: 1 });
  pass(0.5);
  legs.go('walk');

  pass(0.3);
  pauseFor(game, 4.4);
  pass(0.1);
  pauseFor(game, 0.2);
  pass(0.5);

  expect(game.time).toBeCloseTo(1.4);
  for (const time of [legs.time, waited, 10 - cooldownLeft(legs, 'dash')])
    expect(time).toBeCloseTo(0.9);
});

it('gives a state that was restored under another none of the time before that', () => {
  const game = createFSM({ initial: 'level' });
  push(game, 'menu');
  clock(game, { every: 1 });
  pass(0.8);

  restore(game, save(game), { enter: true });
  pass(5.2);
  pop(game);
  pass(1);

  expect(game.time).toBeCloseTo(1);
});

it('does not pay what a cancelled clock owed', () => {
  const game = createFSM({ initial: 'level' }).start();
  const cancel = clock(game, { every: 1 });
  pass(0.8);
  pauseFor(game, 0);
  cancel();

  clock(game, { every: 1 });
  pass(1);

  expect(game.time).toBeCloseTo(1);
});
