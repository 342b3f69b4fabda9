import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { scoresOf, strategies } from 'enum-fsm/strategy';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, started, ticks } from '../recorder.js';

function contest(options, settings = {}) {
  const tools = recorded();
  const scores = { a: 0, b: 0, c: 0 };
  strategies(
    tools.fsm,
    Object.fromEntries(
      Object.keys(scores).map((state) => [
        state,
        { score: () => scores[state], ...settings[state] },
      ]),
    ),
    options,
  );
  const round = (next) => (Object.assign(scores, next), tools.fsm.update(), tools.fsm.state);
  return { ...tools, round };
}

describe('selection', () => {
  it('takes the highest; on a tie the current one, then the first listed', () => {
    const { round } = contest();
    expect(
      [round({}), round({ b: 1, c: 1 }), round({ c: 2 }), round({ a: 2, b: 2 })].join(''),
    ).toBe('abcc');
  });

  it('acts as a when rule from the listed states only', () => {
    const { fsm, round, log, child } = contest();
    nest(fsm, 'b', child('x'));
    round({ b: 1 });
    expect(log()).toBe('+a -a +b +x ~b ~x');
    rules(fsm).when('*', () => true, 'stunned');
    expect([round({ c: 5 }), round({})]).toEqual(['stunned', 'stunned']);
  });

  it('does not score a closed edge', () => {
    const score = vi.fn(() => 9);
    const { fsm, round } = contest({}, { b: { score } });
    fsm.disable('b');
    expect([round({ c: 1 }), score.mock.calls]).toEqual(['c', []]);
    expect(scoresOf(fsm)).toEqual([
      { state: 'a', score: 0, weight: 1 },
      { state: 'b', score: 0, weight: 1 },
      { state: 'c', score: 1, weight: 1 },
    ]);
  });

  it('needs the threshold reached and the margin passed', () => {
    const { round } = contest({ margin: 1, threshold: 4 });
    expect([round({ b: 3 }), round({ b: 4 }), round({ c: 5 }), round({ c: 5.1 })].join('')).toBe(
      'abbc',
    );
  });

  it('gives the current strategy its minTime', () => {
    const { round } = contest({ minTime: 1 }, { b: { minTime: 3 } });
    expect([round({ b: 1 }), round({}), round({ c: 2 }), round({}), round({})].join('')).toBe(
      'abbbc',
    );
  });

  it('scores at most once per every', () => {
    const score = vi.fn(() => 0);
    const { fsm } = contest({ every: 0.2 }, { a: { score } });
    ticks(fsm, 60, 1 / 60);
    expect(score).toHaveBeenCalledTimes(5);
  });

  it('works with numeric states', () => {
    enum Mood {
      Calm,
      Angry,
    }
    const fsm = createFSM({ initial: Mood.Calm });
    strategies(fsm, { [Mood.Calm]: () => 0, [Mood.Angry]: () => 1 });
    fsm.update();
    expect(fsm.state).toBe(Mood.Angry);
  });
});

describe('feedback', () => {
  it("adds its change to one machine's weight, within the range", () => {
    const definition = defineFSM({ initial: 'rest' });
    strategies(definition, {
      rest: () => 0.5,
      hunt: { score: () => 0.8, feedback: ({ context }) => context.health },
    });
    const [one, two] = [definition.spawn({ health: 1 }), definition.spawn({ health: 1 })];
    const hunt = (before, after) => {
      one.context.health = before;
      one.go('hunt');
      one.context.health = after;
      one.go('rest');
      return scoresOf(one)[1].weight;
    };
    expect([hunt(1, 0.75), hunt(1, 0)]).toEqual([0.75, 0.3]);
    expect([one, two].map((machine) => (machine.update(), machine.state))).toEqual([
      'rest',
      'hunt',
    ]);
    expect([hunt(0, 9), hunt(0, 1), hunt(0, 1)]).toEqual([1.3, 2.3, 3]);
  });

  it('takes its range from the option weights', () => {
    const feedback = vi.fn().mockReturnValueOnce(0).mockReturnValueOnce(1);
    const { fsm } = contest({ weights: [1, 1.5] }, { a: { feedback } });
    fsm.go('b');
    expect(scoresOf(fsm)[0].weight).toBe(1.5);
  });
});

describe('mistakes', () => {
  it.each([NaN, Infinity, undefined, '1'])(
    'name the strategy whose score is %s, and the others still compete',
    (b) => {
      const { fsm, round } = contest();
      expectMisuse(() => round({ b, c: 1 }), 'invalid-argument', 'score of strategy "b"');
      expect(fsm.state).toBe('c');
    },
  );

  it('in feedback leave the weight alone', () => {
    const { fsm } = contest({}, { a: { feedback: () => NaN } });
    expectMisuse(() => fsm.go('b'), 'invalid-argument', 'feedback of strategy "a"');
    expect(scoresOf(fsm)[0].weight).toBe(1);
  });

  it('in the table or the options are refused whole', () => {
    const fsm = createFSM({ states: ['a', 'b'] });
    const a = () => 1;
    expectMisuse(() => strategies(fsm, { a, c: a }), 'unknown-state', '"c"');
    expectMisuse(() => strategies(fsm, { a, b: 0.5 }), 'invalid-argument', '"b"');
    for (const options of [{ margin: -1 }, { threshold: NaN }, { weights: [2, 1] }]) {
      expectMisuse(
        () => strategies(fsm, { a }, options),
        'invalid-argument',
        Object.keys(options)[0],
      );
    }
    expectMisuse(() => strategies(fsm, { a }, { minTime: -1 }), 'invalid-time', 'minTime');
    expect(scoresOf(fsm)).toEqual([]);
  });
});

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
