import { onTreeChange } from 'enum-fsm/nest';
import { restore, save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';
import { expect, it } from 'vitest';
import { gate, recorded, started } from '../recorder.js';

it('lets a first call that moves the machine return before the next one', () => {
  const { fsm } = started();
  const shown = [];

  toStore(fsm).subscribe(({ state }) => {
    if (state === 'a') shown.push(fsm.go('home') && fsm.state);
    shown.push(state);
  });

  expect(shown).toEqual(['home', 'a', 'home']);
});

it.each([
  ['a subscriber', (fsm, hear) => toStore(fsm).subscribe(hear)],
  ['a deep subscriber', (fsm, hear) => toStore(fsm, { deep: true }).subscribe(hear)],
  ['a tree listener', onTreeChange],
])('drops what %s asks for on hearing of a reset', (_, follow) => {
  const { fsm } = started();
  const answers = [];
  fsm.go('b');
  follow(fsm, () => fsm.running || answers.push(fsm.go('c')));

  fsm.reset();

  expect([fsm.running, answers]).toEqual([false, [false]]);
});

it('keeps what a subscriber asks for on hearing of a restore to before the start', () => {
  const { fsm } = recorded();
  const unstarted = save(fsm);
  fsm.go('b');
  toStore(fsm).subscribe(() => fsm.running || fsm.go('c'));

  restore(fsm, unstarted);

  expect(fsm.state).toBe('c');
});

it('tells one who subscribes in an exit hook that the change is pending', () => {
  const { fsm } = started();
  let shown;
  fsm.on('a', {
    exit() {
      toStore(fsm).subscribe(({ pending }) => (shown = pending));
      return gate().hook();
    },
  });

  fsm.go('b');

  expect(shown).toBe('b');
});
