import { createFSM } from 'enum-fsm';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { describe, expect, it, vi } from 'vitest';
import { makeDice } from '../model/dice.js';
import { expectMisuse, flush, started, ticks } from '../recorder.js';

/** A machine whose `mark` notes the frame that it is called in. Entry is frame 0. */
function filmed(options = {}) {
  const fsm = createFSM({ initial: 'a', ...options });
  const frames = [];
  let frame = 0;
  const play = (count, dt) => {
    fsm.start();
    for (let tick = 0; tick < count; tick++) {
      frame++;
      fsm.update(dt);
    }
  };
  return { fsm, frames, play, mark: () => void frames.push(frame) };
}

describe('wait', () => {
  it.each([1, 7, 1000])('gives the same frames at %i steps between promises', async (steps) => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm, 'a')
      .wait(0.5)
      .repeat(3, (volley) => volley.do(mark).wait(0.2));

    for (let done = 0; done < 70; done += steps) {
      play(steps, 1 / 60);
      await flush();
    }

    expect(frames).toEqual([30, 42, 54]);
  });

  it('does not drift in ten minutes', () => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm, 'a').repeat(Infinity, (steps) => steps.wait(0.125).do(mark));

    play(36_000, 1 / 60);

    expect(frames).toEqual(Array.from({ length: 4800 }, (_, n) => Math.ceil((n + 1) * 7.5)));
  });

  it('runs every step of a long frame, in order', () => {
    const { fsm } = filmed();
    const calls = [];
    sequence(fsm, 'a')
      .wait(1)
      .do(() => calls.push('first'))
      .over(1, (visit, progress) => calls.push(`short ${progress}`))
      .over(4, (visit, progress) => calls.push(`long ${progress}`));

    fsm.update(3);

    expect(calls).toEqual(['first', 'short 1', 'long 0.25']);
  });

  it('with 0, waits for the next tick, however short', () => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm, 'a').repeat(3, (steps) => steps.wait(0).do(mark));

    play(1, 100);
    play(3, 0);

    expect(frames).toEqual([1, 2, 3]);
  });

  it('falls on the frames of after rules with the same sums, whatever the carry', () => {
    const { pick, times } = makeDice({ seed: 1 });
    for (let round = 0; round < 200; round++) {
      const durations = [0.1, ...times(5, () => pick([0.004, 0.05, 0.1, 0.21, 1 / 3]))].reverse();
      const dt = pick([1 / 60, 1 / 30, 0.07, 0.4]);
      const [scripted, timed] = [filmed(), filmed()];
      for (const { fsm } of [scripted, timed]) rules(fsm).after('a', 0.11, 'b');
      const steps = sequence(scripted.fsm, 'b');
      let sum = 0;
      for (const duration of durations) {
        steps.wait(duration).do(scripted.mark);
        rules(timed.fsm).after('b', (sum += duration), timed.mark);
      }

      scripted.play(130, dt);
      timed.play(130, dt);

      expect(scripted.frames).toHaveLength(durations.length);
      expect(scripted.frames).toEqual(timed.frames);
    }
  });
});

describe('over', () => {
  it('gives the progress on each tick but not on entry, and ends on exactly 1', () => {
    const { fsm, play } = filmed();
    const seen = [];
    sequence(fsm, 'a').over(0.3, (visit, progress) => seen.push(progress));

    play(5, 0.1);

    expect(seen).toEqual([expect.closeTo(1 / 3), expect.closeTo(2 / 3), 1]);
  });

  it('is not called on an entry that was late', () => {
    const { fsm, play } = filmed();
    const seen = [];
    rules(fsm).after('a', 0.5, 'b');
    sequence(fsm, 'b').over(2, (visit, progress) => seen.push(progress));

    play(3, 1);

    expect(seen).toEqual([0.75, 1]);
  });

  it('is not called in a tick that has no time left for it', () => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm, 'a').wait(0.3).over(0.2, mark);

    play(6, 0.1);

    expect(frames).toEqual([4, 5]);
  });

  it('with 0, is called once, in the next tick', () => {
    const { fsm, play } = filmed();
    const seen = [];
    sequence(fsm, 'a').over(0, ({ time }, progress) => seen.push({ time, progress }));

    play(2, 1);

    expect(seen).toEqual([{ time: 1, progress: 1 }]);
  });
});

describe('lateness', () => {
  it('is carried into and out of the state, as between after rules', () => {
    const [scripted, timed] = [filmed(), filmed()];
    for (const { fsm, mark } of [scripted, timed]) rules(fsm.on('a', mark)).after('a', 0.11, 'b');
    sequence(scripted.fsm, 'b').wait(0.1).wait(0.13).go('a');
    rules(timed.fsm).after('b', 0.23, 'a');

    scripted.play(2040, 1 / 60);
    timed.play(2040, 1 / 60);

    expect(scripted.frames).toHaveLength(101);
    expect(scripted.frames).toEqual(timed.frames);
  });

  it('passes through a state that is left at once', () => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm, 'a').wait(1.5).do(mark).go('choose');
    sequence(fsm, 'choose').go('a');

    play(6, 1);

    expect(frames).toEqual([2, 3, 5, 6]);
  });

  it('passes an until that holds at once', () => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm, 'a')
      .wait(0.5)
      .until(() => true)
      .wait(1.5)
      .do(mark);

    play(4, 1);

    expect(frames).toEqual([2]);
  });

  it('ends at an until that had to wait', () => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm, 'a')
      .wait(0.5)
      .until(({ time }) => time >= 2)
      .wait(1.5)
      .do(mark);

    play(5, 1);

    expect(frames).toEqual([4]);
  });

  it('ends at a go that had to wait', () => {
    const { fsm, frames, play, mark } = filmed();
    sequence(fsm.disable('b'), 'a').wait(0.5).go('b');
    sequence(fsm, 'b').wait(1.25).do(mark);
    play(1, 1);

    fsm.enable('b');
    play(1, 0.25);
    play(3, 1);

    expect(frames).toEqual([4]);
  });
});

describe('a loop', () => {
  const ENDLESS = {
    repeat: (steps, body) => steps.repeat(Infinity, body),
    while: (steps, body) => steps.while(() => true, body),
  };

  it.each(['repeat', 'while'])('of %s drops the rest of a tick after 10,000 rounds', (kind) => {
    const { fsm, frames, play, mark } = filmed();
    ENDLESS[kind](sequence(fsm, 'a'), (steps) => steps.wait(1).do(mark));

    play(2, 1e6);
    play(1, 2);

    const roundsIn = (frame) => frames.filter((marked) => marked === frame).length;
    expect([1, 2, 3].map(roundsIn)).toEqual([10_000, 10_000, 2]);
  });

  it.each(['repeat', 'while'])('of %s that takes no time is an error, and ends', (kind) => {
    const { fsm, frames, mark } = filmed();
    ENDLESS[kind](sequence(fsm, 'a').wait(0.5), (steps) => steps.do(mark)).go('b');

    expectMisuse(() => fsm.update(), 'loop', /sequence of "a".*Put a wait in its loop/);
    ticks(fsm, 2);

    expect(frames).toHaveLength(10_000);
    expect(fsm.state).toBe('a');
  });

  it('has no limit if it is finite, even inside an endless one', () => {
    const { fsm } = filmed();
    const hook = vi.fn();
    sequence(fsm, 'a').repeat(Infinity, (steps) =>
      steps.repeat(12_000, (inner) => inner.do(hook)).wait(1),
    );

    fsm.update();

    expect(hook).toHaveBeenCalledTimes(24_000);
  });
});

it("does not call the hook of an over whose duration's function has called go", () => {
  const { fsm } = started();
  const hook = vi.fn();
  sequence(fsm, 'a').over(({ go }) => (go('b'), 0.5), hook);

  fsm.update(1);

  expect(fsm.state).toBe('b');
  expect(hook).not.toHaveBeenCalled();
});

describe('the head start of a visit', () => {
  /** A machine that a timer leads to `b`, half a unit late. */
  function late() {
    const { fsm } = started();
    rules(fsm).after('a', 1, 'b');
    return { fsm, done: vi.fn(), enter: () => fsm.update(1.5) };
  }

  it('does not go to a sequence that is declared later in the visit', () => {
    const { fsm, done, enter } = late();
    enter();
    fsm.update(1);
    sequence(fsm, 'b').wait(1).do(done);

    fsm.update(0.75);
    expect(done).not.toHaveBeenCalled();
    fsm.update(0.25);

    expect(done).toHaveBeenCalledOnce();
  });

  it('is gone after an until that had to wait', () => {
    const { fsm, done, enter } = late();
    sequence(fsm, 'b')
      .until(({ time }) => time >= 1)
      .wait(1)
      .do(done);
    enter();
    fsm.update(1);

    fsm.update(0.75);
    expect(done).not.toHaveBeenCalled();
    fsm.update(0.25);

    expect(done).toHaveBeenCalledOnce();
  });
});

it('ends a short wait no earlier for coming late in a long visit', () => {
  const { fsm } = started();
  sequence(fsm, 'a').wait(1e9).wait(1).go('b');
  fsm.update(1e9);

  fsm.update(0.99);
  const justBefore = fsm.state;
  fsm.update(0.01);

  expect([justBefore, fsm.state]).toEqual(['a', 'b']);
});

it('gives the next state no head start after a go that had to wait for its edge', () => {
  const { fsm } = started();
  rules(fsm).after('b', 1, 'c');
  sequence(fsm, 'a').wait(1).go('b');
  fsm.disable('b').update(1.5);
  fsm.enable('b').update(0.75);

  fsm.update(0.9);
  const justBefore = fsm.state;
  fsm.update(0.1);

  expect([justBefore, fsm.state]).toEqual(['b', 'c']);
});

it('keeps the pace of a looping sequence in a very old visit', () => {
  const fsm = createFSM({ initial: 'a' });
  let rounds = 0;
  sequence(fsm, 'a').repeat(Infinity, (steps) => steps.wait(0.5).do(() => rounds++));
  fsm.update(1.8e9);
  rounds = 0;

  ticks(fsm, 60, 1 / 60);

  expect(rounds).toBe(2);
});
