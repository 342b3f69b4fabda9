import { createFSM } from 'enum-fsm';
import { trace } from 'enum-fsm/inspect';
import { rules, send, weighted } from 'enum-fsm/rules';
import { describe, expect, it } from 'vitest';
import { expectMisuse } from '../recorder.js';

/** A running machine that goes to `target` on the event `roll`. */
function rolling(target, options = {}, fsm = createFSM({ initial: 'start' })) {
  rules(fsm).onEvent('*', 'roll', target, options);
  return fsm.start();
}

describe('a draw among three', () => {
  it.each([
    { share: 0, state: 'a' },
    { share: 0.25, state: 'b' },
    { share: 0.5, state: 'b' },
    { share: 0.75, state: 'c' },
    { share: 1, state: 'c' },
  ])('gives $state for $share', ({ share, state }) => {
    const fsm = rolling(weighted({ a: 1, b: 2, c: 1 }, () => share));

    send(fsm, 'roll');

    expect(fsm.state).toBe(state);
  });
});

describe('a bad draw', () => {
  it.each([null, 3])('has %s for weights', (weights) => {
    expectMisuse(() => weighted(weights), 'invalid-argument', `weighted() got ${weights}.`);
  });

  it.each([
    { share: -0.5, shown: '-0.5' },
    { share: '0.5', shown: '"0.5"' },
  ])('has $shown for its random number', ({ share, shown }) => {
    const fsm = rolling(weighted({ a: 1 }, () => share));

    expectMisuse(() => send(fsm, 'roll'), 'invalid-argument', `returned ${shown}. Return a number`);
  });

  it('has a weight that is a text', () => {
    const fsm = rolling(weighted({ a: () => '1' }));

    expectMisuse(() => send(fsm, 'roll'), 'invalid-argument', 'the weight of "a" is "1".');
  });
});

describe('the key of a weight', () => {
  it.each([
    { key: '1', known: [0], state: 1 },
    { key: '1', known: [0, 'a'], state: 1 },
    { key: '1', known: ['a'], state: '1' },
    { key: '1', known: [0, '1'], state: '1' },
    { key: '01', known: [0], state: '01' },
  ])('$key stands for $state among $known', ({ key, known, state }) => {
    const numbered = createFSM({ initial: known[0] }).on(known, {});
    const fsm = rolling(weighted({ [key]: 1 }), {}, numbered);

    send(fsm, 'roll');

    expect(fsm.state).toBe(state);
  });
});

describe('a draw that is skipped', () => {
  it('is traced with its reason', () => {
    const fsm = rolling(weighted({ a: 0 }));
    const { entries } = trace(fsm);

    send(fsm, 'roll');

    expect(entries).toMatchObject([
      { kind: 'unhandled', reason: expect.stringContaining('none of its targets is open') },
    ]);
  });
});
