import { createFSM } from 'enum-fsm';
import { rules, send } from 'enum-fsm/rules';
import { describe, expect, it } from 'vitest';
import { expectMisuse, thrownBy } from '../recorder.js';

const Mode = { Idle: 0, Run: 1, 0: 'Idle', 1: 'Run' };
const player = () => createFSM({ name: 'player', initial: Mode.Idle, states: Mode });

describe('an error message', () => {
  it('names the one state of a loop of events', () => {
    const fsm = player();
    rules(fsm).onEvent(Mode.Idle, 'echo', (visit) => send(visit, 'echo'));

    expectMisuse(() => send(fsm, 'echo'), 'loop', /^player: .* in "Idle"\. Add a condition/);
  });

  it('names both numeric states of a loop of changes', () => {
    const fsm = player().on('*', { enter: ({ state, go }) => go(1 - state) });

    expectMisuse(() => fsm.start(), 'loop', /"(Idle|Run)" and "(Idle|Run)"/);
  });

  it('says where update belongs', () => {
    const fsm = player().on(Mode.Idle, { enter: ({ machine }) => machine.update() });

    expectMisuse(() => fsm.start(), 'nested-update', /from its own hook.*Call it from your loop/);
  });

  it('names the state of an async update hook, and the remedy', () => {
    const fsm = player().on(Mode.Idle, { update: () => Promise.resolve() });

    expectMisuse(() => fsm.update(), 'invalid-hook', /update hook of "Idle" is async.*to enter/);
  });

  it.each(['start', 'stop', 'update', 'go', 'reenter', 'is', 'can', 'dataIn', 'onChange'])(
    'says that %s was taken off its machine',
    (name) => {
      const method = player()[name];

      expectMisuse(() => method(Mode.Run), 'invalid-argument', 'Call a method on its machine');
    },
  );

  it('says so for settled too, as a rejection', async () => {
    const { settled } = player();

    await expect(settled()).rejects.toThrow('Call a method on its machine');
  });

  it('lists the names of a numeric enum', () => {
    const fsm = player();

    expectMisuse(
      () => fsm.go(7),
      'unknown-state',
      'player: unknown state 7. Its states are Idle, Run.',
    );
  });

  it.each([
    { given: {}, found: 'another object' },
    { given: 'idle', found: '"idle"' },
    { given: null, found: 'null' },
  ])('says that an extra was given $found', ({ given, found }) => {
    expectMisuse(() => rules(given), 'invalid-argument', `defineFSM returned, but got ${found}.`);
  });
});

it.each(['two\nlines', 'x'.repeat(1e6)])('keeps an odd name to one short line', (name) => {
  const asked = thrownBy(() => createFSM({ states: ['a'] }).go(name));
  const listed = thrownBy(() => createFSM({ states: [name] }).go('a'));

  for (const { message } of [asked, listed]) expect(message).toMatch(/^.{20,300}$/);
});
