// What explain() says, and leaves unsaid, in the less usual cases.
import { createFSM, defineFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { explain } from 'enum-fsm/inspect';
import { nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { strategies } from 'enum-fsm/strategy';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';

const never = () => false;
const lines = (machine, to) => explain(machine, to).split('\n');

describe('a strategy', () => {
  it('has its score times its weight, also beside other rules', () => {
    const fsm = createFSM({ initial: 'work' });
    rules(fsm).when('work', never, 'quit');
    const feedback = vi.fn().mockReturnValueOnce(1).mockReturnValue(0.5);
    strategies(fsm, { work: () => 0.7, rest: { score: () => 0.8, feedback } });
    fsm.go('rest');
    fsm.go('work');

    fsm.update();

    expect(explain(fsm, 'rest')).toMatch(/0\.4\b.*"work".*0\.7/);
  });

  it('does not lead on a tie with the current one', () => {
    const fsm = createFSM({ initial: 'work' });
    strategies(fsm, { work: () => 0.5, rest: () => 0.5 });

    fsm.update();

    expect(explain(fsm, 'rest')).toMatch(/"work" has 0\.5/);
  });

  it('leads once a better one has been closed', () => {
    const fsm = createFSM({ initial: 'work' });
    strategies(fsm, { work: () => 0.1, rest: () => 0.5, play: () => 0.9 }, { minTime: 5 });
    fsm.update(1);

    fsm.disable('play');

    expect(explain(fsm, 'rest')).toContain('leads');
  });

  it.each([
    { options: { margin: 0.25 }, waitsForIt: true },
    { options: { threshold: 0.5 }, waitsForIt: false },
  ])('that just meets $options waits for it: $waitsForIt', ({ options, waitsForIt }) => {
    const fsm = createFSM({ initial: 'work' });
    strategies(fsm, { work: () => 0.25, rest: () => 0.5 }, { minTime: 5, ...options });

    fsm.update(1);

    expect(explain(fsm, 'rest').includes(Object.keys(options)[0])).toBe(waitsForIt);
  });
});

describe('a way', () => {
  it("may be a chart's Default", () => {
    const fsm = createFSM();
    const states = { a: {}, b: { rules: [{ event: 'calm', to: 'Default' }] } };
    loadChart(fsm, { version: 1, initial: 'a', states });

    fsm.go('b');

    expect(explain(fsm, 'a')).toContain('"calm"');
  });

  it('may be a timer whose delay is not drawn yet', () => {
    const fsm = createFSM({ initial: 'a' }).start();

    rules(fsm)
      .onEvent('a', 'next', 'b')
      .after('b', () => 1, 'c');

    expect(lines(fsm, 'c').at(-1)).toMatch(/"c".*drawn/);
  });

  it('is not given to a state that is only cooling down', () => {
    const fsm = createFSM({ initial: 'a' });
    rules(fsm).onEvent('b', 'back', 'a');
    cooldown(fsm, 'a', 1);

    fsm.go('b');

    expect(lines(fsm, 'a')).toEqual([expect.stringContaining('cooling')]);
  });
});

describe('a jump', () => {
  /** A boss in `calm`, whose arms can jump out of `angry`. */
  function tree() {
    const boss = createFSM({ initial: 'calm' });
    const arms = defineFSM({ initial: 'swing' });
    nest(boss, 'angry', arms);
    rules(arms).onEvent('swing', 'slain', stateOf(boss, 'dead'));
    return { boss, arms };
  }

  it('is named for the state that it enters, also from a child that has never run', () => {
    const { boss } = tree();

    boss.start();

    expect(explain(boss, 'dead')).toContain('"slain"');
    expect(explain(boss, 'angry')).not.toContain('"slain"');
  });

  it('is named as the way round a missing edge', () => {
    const { boss } = tree();

    boss.allow({ calm: ['angry'], angry: ['dead'], dead: [] }).start();

    expect(explain(boss, 'dead')).toContain('"slain"');
  });

  it('between two regions is no way into the state around both', () => {
    const { boss, arms } = tree();
    const legs = defineFSM({ initial: 'walk' });
    nest(boss, 'angry', legs);

    rules(legs).onEvent('walk', 'trip', stateOf(arms, 'limp'));

    expect(explain(boss.start(), 'angry')).not.toContain('"trip"');
  });
});

describe('a child that is not active', () => {
  it("starts where its chart's entries say", () => {
    const fsm = createFSM();
    const child = { entry: [{ when: 'time > 1', to: 'x' }], states: { x: {} } };

    loadChart(fsm, { version: 1, initial: 'a', states: { a: {}, b: { children: [child] } } });

    expect(lines(fsm.start(), 'b/x').at(-1)).toMatch(/"x" if time > 1\.$/);
  });

  it('is asked for a state that none has named yet, if it is the region that may still get it', () => {
    const fsm = createFSM({ initial: 'a' }).start();
    nest(fsm, 'b', defineFSM({ initial: 'x', states: ['x'] }));
    nest(fsm, 'b', defineFSM({ initial: 'p' }));

    const answer = lines(fsm, 'b/q');

    expect(answer.at(-1)).toMatch(/No rule.*"p" to "q"/);
  });
});

describe('a sequence', () => {
  it('counts its steps as they were written, past an if', () => {
    const fsm = createFSM({ initial: 'a' });
    sequence(fsm, 'a')
      .if(never, (steps) => steps.wait(1))
      .wait(2);

    fsm.start();

    expect(lines(fsm, 'b').at(-1)).toContain('step 3');
  });

  it('that was declared during the visit waits for an update', () => {
    const fsm = createFSM({ initial: 'a' }).start();

    sequence(fsm, 'a').wait(2);

    expect(lines(fsm, 'b').at(-1)).toContain('next update');
  });
});
