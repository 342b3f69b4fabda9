import { defineFSM } from 'enum-fsm';
import { precondition } from 'enum-fsm/async';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, recorded, recorder, started, ticks, visits } from '../recorder.js';

const holds = () => true;
const empty = () => {};

describe('the steps', () => {
  it('run after the enter hooks, until one has to wait', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').do(say('one')).do(say('two')).wait(1).do(say('three'));

    fsm.start();

    expect(log()).toBe('+a one two');
  });

  it('go on after the update hooks, and do not begin again', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').wait(2).do(say('done'));

    ticks(fsm, 4);

    expect(log()).toBe('+a ~a ~a done ~a ~a');
  });

  it('give the visit to every function', () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    const given = [];
    const giving = (result) => (visit) => {
      given.push(visit);
      return result;
    };
    sequence(fsm, 'a')
      .do(giving())
      .over(giving(1), giving())
      .until(giving(true))
      .repeat(giving(0), () => {})
      .while(giving(false), () => {})
      .if(giving(true), () => {})
      .go('b', giving());

    fsm.update();

    expect(given).toHaveLength(8);
    expect(given.every((visit) => visit === all[0])).toBe(true);
  });

  it('ask for a duration or a count once, when the step is reached', () => {
    const { fsm, calls } = recorded();
    const asked = (what) => (visit) => {
      calls.push(`${what} at ${visit.time}`);
      return 2;
    };
    sequence(fsm, 'a')
      .wait(1)
      .repeat(asked('count'), (steps) => steps.wait(asked('duration')));

    ticks(fsm, 6);

    const questions = calls.filter((call) => call.includes(' at '));
    expect(questions).toEqual(['count at 1', 'duration at 1', 'duration at 3']);
  });

  it('test an until when it is reached, and then once a tick', () => {
    const { fsm } = recorded();
    const guard = vi.fn(({ time }) => time >= 3);
    sequence(fsm, 'a').until(guard);

    ticks(fsm, 5);

    expect(guard.mock.results.map(({ value }) => value)).toEqual([false, false, false, true]);
  });

  it('nest loops and branches', () => {
    const { fsm, log, say } = recorded();
    let fuel = 3;
    const isOdd = () => fuel % 2 === 1;
    sequence(fsm, 'a')
      .while(
        () => fuel-- > 0,
        (round) =>
          round.if(
            isOdd,
            (odd) => odd.repeat(2, (twice) => twice.repeat(2, (again) => again.do(say('x')))),
            (even) => even.do(say('even')).repeat(0, (never) => never.do(say('never'))),
          ),
      )
      .if(
        () => false,
        (steps) => steps.do(say('never')),
      )
      .do(say('end'));

    fsm.start();

    expect(log()).toBe('+a even x x x x even end');
  });

  it('belong to a body that adds them to the outer sequence', () => {
    const { fsm, log, say } = recorded();
    const steps = sequence(fsm, 'a');
    steps.repeat(2, () => steps.do(say('inner'))).do(say('outer'));

    fsm.start();

    expect(log()).toBe('+a inner inner outer');
  });

  it('keep a place for each machine of a definition', () => {
    const { log, calls } = recorder();
    const definition = defineFSM({ initial: 'a' });
    sequence(definition, 'a').repeat(2, (steps) =>
      steps.wait(1).do(({ context }) => calls.push(context)),
    );

    ticks(definition.spawn('first'), 1);
    ticks(definition.spawn('second'), 3);

    expect(log()).toBe('first second second');
  });
});

describe('go', () => {
  it('leaves with a payload, or with what its function gives', () => {
    const { fsm } = recorded();
    const all = visits(fsm);
    sequence(fsm, 'a').go('b', 2);
    sequence(fsm, 'b').go('c', ({ data }) => data + 1);

    fsm.start();

    expect(all.map(({ data }) => data)).toEqual([undefined, 2, 3]);
  });

  it('enters the own state again', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').do(say('first')).wait(1).go('a').do(say('never'));

    fsm.update();

    expect(log()).toBe('+a first ~a -a +a first');
  });

  it('waits until its edge is open, and only then asks for the payload', () => {
    const { fsm, log, say } = recorded({ initial: 'b' });
    cooldown(fsm, 'b', 2);
    sequence(fsm, 'a').go('b', say('payload'));

    fsm.go('a');
    ticks(fsm, 2);

    expect(log()).toBe('+b -b +a ~a ~a payload -a +b');
  });

  it('gives way to a go that the function of its payload makes', () => {
    const { fsm, log } = recorded();
    sequence(fsm, 'a').go('b', ({ go }) => go('c'));

    fsm.start();

    expect(log()).toBe('+a -a +c');
  });

  it('comes before a timer that is due in the same tick', () => {
    const { fsm } = recorded();
    rules(fsm).after('a', 1, 'c');
    sequence(fsm, 'a').wait(1).go('b');

    fsm.update();

    expect(fsm.state).toBe('b');
  });

  it('reports once that only attempt takes its edge', () => {
    const onError = vi.fn();
    const { fsm, log, say } = recorded({ onError });
    precondition(fsm, 'a', 'b', () => true);
    sequence(fsm, 'a').go('b').do(say('never'));

    ticks(fsm, 2);

    expect(log()).toBe('+a ~a ~a');
    expect(onError).toHaveBeenCalledOnce();
    expect(onError.mock.calls[0][0].message).toMatch('attempt()');
  });

  it('runs no later step when the limit on requests refuses it', () => {
    const { fsm, calls, say } = recorded();
    sequence(fsm, 'a').go('a').do(say('never'));

    expectMisuse(() => fsm.start(), 'loop', '10,000 requests');

    expect(calls).not.toContain('never');
  });
});

describe('a sequence and its visit', () => {
  it('begins afresh on each visit', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').do(say('first')).wait(2).do(say('second'));
    fsm.update();

    fsm.go('b');
    fsm.update();
    fsm.go('a');
    fsm.update();

    expect(log()).toBe('+a first ~a -a +b ~b -b +a first ~a');
  });

  it.each(['enter', 'update'])('runs no step once a go in %s has been accepted', (hook) => {
    const { fsm, calls, say } = recorded();
    fsm.on('a', { [hook]: ({ go }) => go('b') });
    sequence(fsm, 'a')
      .repeat(hook === 'enter' ? 0 : 1, (steps) => steps.wait(1))
      .do(say('never'));

    fsm.update();

    expect(fsm.state).toBe('b');
    expect(calls).not.toContain('never');
  });

  it("runs no step of any sequence after a step's own go", () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a')
      .do(({ go }) => go('b'))
      .do(say('never'));
    sequence(fsm, 'a').do(say('never'));

    fsm.start();

    expect(log()).toBe('+a -a +b');
  });

  it('takes turns with the others of its state, in the order declared', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').do(say('A1')).wait(1).do(say('A2'));
    sequence(fsm, 'a').do(say('B1')).wait(0.5).do(say('B2'));

    fsm.update();

    expect(log()).toBe('+a A1 B1 ~a A2 B2');
  });

  it('begins with the next tick if it is declared during the visit', () => {
    const { fsm, log, say } = started();
    ticks(fsm, 5);
    log();

    sequence(fsm, 'a').do(say('first')).wait(2).do(say('second'));
    ticks(fsm, 2);

    expect(log()).toBe('~a first ~a second');
  });

  it('has one turn in the tick that it begins late in', () => {
    const { fsm, log, say } = started();
    sequence(fsm, 'a').until(say('tested'));
    sequence(fsm, 'a').wait(0).do(say('next'));

    ticks(fsm, 2);

    expect(log()).toBe('~a tested ~a tested next');
  });

  it('ends at clear(), even by its own hook', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a')
      .do(() => fsm.clear())
      .do(say('never'));
    sequence(fsm, 'a').wait(1).do(say('never'));

    ticks(fsm, 2);

    expect(log()).toBe('+a');
  });

  it('gives way to one that is declared after clear()', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').wait(1).do(say('old'));
    fsm.start();

    fsm.clear();
    sequence(fsm, 'a').wait(1).do(say('new'));
    ticks(fsm, 2);

    expect(log()).toBe('+a new');
  });
});

describe('an error', () => {
  const oops = fails('oops');
  const nothing = () => {};

  it.each([
    { place: 'do', add: (steps) => steps.do(oops), errors: 1, goesOn: true },
    { place: 'over', add: (steps) => steps.over(2, oops), errors: 2, goesOn: true },
    { place: 'if', add: (steps) => steps.if(oops, (it) => it.go('b')), errors: 1, goesOn: true },
    { place: 'while', add: (steps) => steps.while(oops, nothing), errors: 1, goesOn: true },
    { place: 'until', add: (steps) => steps.until(oops), errors: 4, goesOn: false },
    { place: 'a duration', add: (steps) => steps.wait(oops), errors: 1, goesOn: false },
    { place: 'a count', add: (steps) => steps.repeat(oops, nothing), errors: 1, goesOn: false },
    { place: 'a payload', add: (steps) => steps.go('b', oops), errors: 1, goesOn: false },
  ])('in $place is reported, and goesOn is $goesOn', ({ add, errors, goesOn }) => {
    const onError = vi.fn();
    const { fsm, calls, say } = recorded({ onError });
    add(sequence(fsm, 'a')).do(say('next'));

    ticks(fsm, 3);

    expect(onError.mock.calls.map(([error]) => error.message)).toEqual(Array(errors).fill('oops'));
    expect(calls.includes('next')).toBe(goesOn);
    expect(fsm.state).toBe('a');
  });

  it('is thrown from the outer call, once the other sequences have run', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').wait(oops);
    sequence(fsm, 'a').do(say('other'));

    expect(() => fsm.start()).toThrow('oops');

    expect(log()).toBe('+a other');
  });

  it.each([
    ['invalid-hook', 'hook of "a" is async', (steps) => steps.do(async () => {})],
    ['invalid-hook', 'hook of "a" is async', (steps) => steps.over(1, async () => {})],
    ['async-guard', 'a guard in "a"', (steps) => steps.if(async () => true, nothing)],
    ['invalid-time', 'sequence of "a" is NaN', (steps) => steps.wait(() => NaN)],
    ['invalid-argument', 'sequence of "a" is 1.5', (steps) => steps.repeat(() => 1.5, nothing)],
  ])('is %s when a step is run: %s', (code, message, add) => {
    const { fsm } = recorded();
    add(sequence(fsm, 'a'));

    expectMisuse(() => fsm.update(), code, message);
  });

  it.each([
    ['invalid-hook', 'the hook of do() is undefined', (steps) => steps.do()],
    ['invalid-hook', 'the hook of over() is undefined', (steps) => steps.over(1)],
    ['invalid-hook', 'the guard of until() is true', (steps) => steps.until(true)],
    ['invalid-hook', 'the body of repeat() is async', (steps) => steps.repeat(1, async () => {})],
    ['invalid-time', 'the duration of wait() is -1', (steps) => steps.wait(-1)],
    ['invalid-time', 'wait() is Infinity', (steps) => steps.wait(Infinity)],
    ['invalid-time', 'wait() is "1"', (steps) => steps.repeat(2, (it) => it.go('b').wait('1'))],
    ['invalid-argument', 'the count of repeat() is -1', (steps) => steps.repeat(-1, nothing)],
    ['unknown-state', 'unknown state "c"', (steps) => steps.go('c')],
  ])('is %s when a step is declared, and adds nothing: %s', (code, message, add) => {
    const { fsm, log, say } = recorded({ states: ['a', 'b'] });
    const steps = sequence(fsm, 'a');

    expectMisuse(() => add(steps), code, message);
    steps.do(say('good'));
    fsm.start();

    expect(log()).toBe('+a good');
  });
});

it.each([
  ['the guard of while()', (steps) => steps.while(5, empty)],
  ['the body of while()', (steps) => steps.while(holds, 5)],
  ['the guard of if()', (steps) => steps.if(5, empty)],
  ['the body of if()', (steps) => steps.if(holds, 5)],
  ['the second body of if()', (steps) => steps.if(holds, empty, 5)],
  ['the duration of over()', (steps) => steps.over(function* () {}, empty)],
  ['the data of go()', (steps) => steps.go('b', function* () {})],
])('names %s if that is no plain function', (what, add) => {
  const { fsm } = started();

  expectMisuse(() => add(sequence(fsm, 'a')), 'invalid-hook', what);
});
