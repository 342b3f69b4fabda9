import { createFSM } from 'enum-fsm';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, started } from '../recorder.js';

describe('the table and the options', () => {
  it.each([{ weights: [-0.1, 2] }, { weights: [0.5, 0.9] }])('refuse %j', (options) => {
    const fsm = createFSM();

    expectMisuse(() => strategies(fsm, { a: () => 1 }, options), 'invalid-argument', 'weights');
  });

  it('accept weights from 0 to 1', () => {
    const { fsm } = started();

    strategies(fsm, { a: () => 0, b: () => 1 }, { weights: [0, 1] });
    fsm.update();

    expect(fsm.state).toBe('b');
  });

  it('skip a state whose strategy is undefined', () => {
    const { fsm } = started();

    strategies(fsm, { a: () => 1, b: undefined });

    expect(scoresOf(fsm).map(({ state }) => state)).toEqual(['a']);
  });

  it('refuse feedback that is no function', () => {
    const table = { a: { score: () => 1, feedback: 0.5 } };

    expectMisuse(() => strategies(createFSM(), table), 'invalid-argument', 'feedback');
  });
});

describe('a score that throws', () => {
  it('does not win with a score of 0', () => {
    const { fsm } = started({ onError: vi.fn() });
    strategies(fsm, { a: () => -1, b: fails('boom') });

    fsm.update();

    expect(fsm.state).toBe('a');
  });

  it('loses the current state to any challenger', () => {
    const { fsm } = started({ onError: vi.fn() });
    strategies(fsm, { a: fails('boom'), b: () => 0 });

    fsm.update();

    expect(fsm.state).toBe('b');
  });
});

describe('a weight', () => {
  it.each([
    { moment: 'entry', first: NaN, second: 0.5 },
    { moment: 'exit', first: 0.5, second: NaN },
  ])('stays as it was if the feedback at the $moment is no number', ({ first, second }) => {
    const { fsm } = started({ onError: vi.fn() });
    const feedback = vi.fn().mockReturnValueOnce(first).mockReturnValueOnce(second);
    strategies(fsm, { b: { score: () => 1, feedback } });

    fsm.go('b');
    fsm.go('a');

    expect(scoresOf(fsm)[0].weight).toBe(1);
  });

  it('is 1 again after a reset', () => {
    const { fsm } = started();
    const feedback = vi.fn().mockReturnValueOnce(1).mockReturnValueOnce(0.5);
    strategies(fsm, { b: { score: () => 1, feedback } });
    fsm.go('b');
    fsm.go('a');
    expect(scoresOf(fsm)[0].weight).toBe(0.5);

    fsm.reset();

    expect(scoresOf(fsm)[0].weight).toBe(1);
  });
});

it('does not count the ticks of an async exit towards the next scoring', async () => {
  const { fsm } = started();
  const exit = gate();
  const score = vi.fn(() => 1);
  strategies(fsm.on('a', { exit: exit.hook }), { a: () => 2, b: score }, { every: 3 });
  fsm.update(1);

  fsm.go('b');
  fsm.update(5);
  await exit.open();
  fsm.update(1);

  expect(score).toHaveBeenCalledOnce();
});
