import { defineFSM } from 'enum-fsm';
import { activePaths, nest, stateOf } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { sequence } from 'enum-fsm/sequence';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, recorded, started } from '../recorder.js';

/** A recorded machine whose state `a` has two regions, which start in `x` and `p`. */
function regions() {
  const tools = recorded();
  const [left, right] = [tools.child('x'), tools.child('p')];
  nest(tools.fsm, 'a', left);
  nest(tools.fsm, 'a', right);
  return { ...tools, left, right };
}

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

describe('a go with stateOf', () => {
  it('changes nothing if another region is there already, and the sequence goes on', () => {
    const { fsm, left, right, log, say, start } = regions();
    sequence(left, 'x').wait(1).go(stateOf(right, 'p')).do(say('next'));
    start();

    fsm.update(1);

    expect(log()).toBe('~a ~x next ~p');
  });

  it('enters the own state again', () => {
    const { fsm, left, log, start } = regions();
    sequence(left, 'x').wait(1).go(stateOf(left, 'x'));
    start();

    fsm.update(1);

    expect(log()).toContain('-x +x');
  });

  it('gives way to a go that the function of its payload makes', () => {
    const { fsm, left, right, start } = regions();
    sequence(left, 'x')
      .wait(1)
      .go(stateOf(right, 'q'), ({ go }) => go('y'));
    start();

    fsm.update(1);

    expect(activePaths(fsm)).toEqual([
      ['a', 'y'],
      ['a', 'p'],
    ]);
  });

  it('leaves the next step no head start if it had to wait', () => {
    const { fsm, left, right, start } = regions();
    const done = vi.fn();
    sequence(left, 'x')
      .go(stateOf(right.disable('q'), 'q'))
      .wait(1)
      .do(done);
    start();
    fsm.update(5);
    right.enable('q');

    fsm.update(1);
    expect(done).not.toHaveBeenCalled();
    fsm.update(1);

    expect(done).toHaveBeenCalledOnce();
  });
});

it('restores an endless loop that was cut off between two rounds', () => {
  const round = vi.fn();
  const definition = defineFSM({ initial: 'a' });
  sequence(definition, 'a').repeat(Infinity, (steps) => steps.wait(1).do(round));
  const [original, copy] = [definition.spawn(), definition.spawn()];
  original.update(20_000);
  round.mockClear();

  restore(copy, save(original));
  copy.update(2);

  expect(round).toHaveBeenCalledTimes(2);
});

const holds = () => true;
const empty = () => {};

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
