import { activePaths, nest, stateOf } from 'enum-fsm/nest';
import { weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it, vi } from 'vitest';
import { gate, recorded, ticks } from '../recorder.js';

/** A recorded machine whose state `a` has two regions, which start in `x` and `p`. */
function regions() {
  const tools = recorded();
  const [left, right] = [tools.child('x'), tools.child('p')];
  nest(tools.fsm, 'a', left);
  nest(tools.fsm, 'a', right);
  return { ...tools, left, right };
}

describe('in a tree', () => {
  it('runs before the children, on entry and in a tick', () => {
    const { fsm, log, say, child } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    sequence(inner, 'x').do(say('inner')).wait(1).do(say('inner'));
    sequence(fsm, 'a').do(say('outer')).wait(1).do(say('outer'));

    fsm.update();

    expect(log()).toBe('+a outer +x inner ~a outer ~x inner');
  });

  it("skips the children's tick when it leaves", () => {
    const { fsm, log, child, start } = recorded();
    nest(fsm, 'a', child('x'));
    sequence(fsm, 'a').wait(1).go('b');
    start();

    fsm.update();

    expect(log()).toBe('~a -x -a +b');
  });

  it('begins afresh in a state that history brings back', () => {
    const { fsm, calls, say, child } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner, { history: true });
    sequence(inner, 'x').do(say('first')).wait(2).do(say('second'));
    fsm.update();

    fsm.reenter('a');
    fsm.update();

    expect(calls.filter((call) => /first|second/.test(call))).toEqual(['first', 'first']);
  });

  it('ends with a jump out of its machine', () => {
    const { fsm, log, say, child, start } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    sequence(inner, 'x').wait(1).go(stateOf(fsm, 'b'), 7).do(say('never'));
    start();

    fsm.update();

    expect(log()).toBe('~a ~x -x -a +b');
    expect(fsm.dataIn('b')).toBe(7);
  });

  it.each(['x', 'y'])('goes on after a jump to %s in its child', (state) => {
    const { fsm, calls, say, child, start } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    sequence(fsm, 'a').wait(1).go(stateOf(inner, state)).wait(1).do(say('on'));
    start();

    ticks(fsm, 2);

    expect(calls.slice(-3)).toEqual(['~a', 'on', `~${state}`]);
  });

  it('waits at a weighted target until one of its states is open', () => {
    const { fsm } = recorded();
    sequence(fsm.disable(['b', 'c']), 'a').go(weighted({ b: 100, c: 1 }));
    fsm.update();

    fsm.enable('c').update();

    expect(fsm.state).toBe('c');
  });
});

describe('on a stack', () => {
  it("stands still while it is paused, and so does a child's", () => {
    const { fsm, log, say, child } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    sequence(fsm, 'a').do(say('once')).wait(2).do(say('outer'));
    sequence(inner, 'x').wait(2).do(say('inner'));
    fsm.update();
    log();

    push(fsm, 'menu');
    fsm.update(10);
    pop(fsm);
    ticks(fsm, 2, 0.5);

    expect(log()).toBe('+menu ~menu -menu ~a ~x ~a outer ~x inner');
  });

  it('stops at a step that pushes, and goes on in the tick after the pop', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a')
      .do((visit) => push(visit, 'menu'))
      .do(say('back'));
    sequence(fsm, 'menu').wait(1).do(pop).do(say('never'));

    ticks(fsm, 2);

    expect(log()).toBe('+a +menu ~menu -menu ~a back');
  });

  it('resumes a paused state that it goes to, where that had got to', () => {
    const { fsm, log, say } = recorded();
    sequence(fsm, 'a').do(say('first')).wait(1).do(say('second'));
    sequence(fsm, 'menu').go('a');

    push(fsm, 'menu');
    fsm.update();

    expect(log()).toBe('+a first +menu -menu ~a second');
  });
});

describe('beside async hooks', () => {
  it('does not wait for an async enter', () => {
    const { fsm, log, say } = recorded();
    fsm.on('a', gate().hook);
    sequence(fsm, 'a').do(say('first')).wait(1).do(say('second'));

    fsm.update();

    expect(log()).toBe('+a first ~a second');
  });

  it('begins at the arrival after an async exit', async () => {
    const { fsm, log, say, start } = recorded();
    const exit = gate();
    fsm.on('a', { exit: exit.hook });
    sequence(fsm, 'a').wait(1).go('b');
    sequence(fsm, 'b').do(say('first')).wait(1).do(say('never'));
    start();

    ticks(fsm, 5);
    await exit.open();

    expect(log()).toBe('~a -a +b first');
  });

  it("stands still while a child's async exit holds the tree", async () => {
    const { fsm, log, say, child, start } = recorded();
    const exit = gate();
    const inner = child('x').on('x', { exit: exit.hook });
    nest(fsm, 'a', inner);
    sequence(inner, 'x').wait(1).go('y');
    sequence(fsm, 'a').wait(3).do(say('due'));
    start();

    ticks(fsm, 5);
    await exit.open();
    ticks(fsm, 2);

    expect(log()).toBe('~a ~x -x +y ~a ~y ~a due ~y');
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
