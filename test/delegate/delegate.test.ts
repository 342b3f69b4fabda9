import { createFSM, defineFSM } from 'enum-fsm';
import { delegate } from 'enum-fsm/delegate';
import { trace } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { save } from 'enum-fsm/save';
import { onPause, push } from 'enum-fsm/stack';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, fails, gate, recorded, started } from '../recorder.js';

/** A delegate that records `a!` for each state of these machines that it reaches. */
function drawing({ calls }, machines, options) {
  const draw = delegate('draw', options);
  for (const fsm of machines) draw.on(fsm, '*', ({ state }) => void calls.push(`${state}!`));
  return draw;
}

describe('binding', () => {
  it('serves many machines and definitions, each with its own hooks', () => {
    const { fsm, log, say } = started();
    const definition = defineFSM({ initial: 'a' });
    const draw = delegate('draw').on(fsm, 'a', say('own')).on(definition, 'a', say('shared'));
    delegate('other').on(fsm, 'a', say('never'));

    draw(definition.spawn().start());
    draw(fsm);
    draw(createFSM({ initial: 'a' }).start());

    expect(log()).toBe('shared own');
  });

  it('takes a state, an array or "*", and keeps the order bound', () => {
    const { fsm, log, say } = started();
    const draw = delegate('draw')
      .on(fsm, 'a', say('one'))
      .on(fsm, '*', say('all'))
      .on(fsm, ['a', 'b'], say('two'));

    draw(fsm);
    fsm.go('later');
    draw(fsm);

    expect(log()).toBe('one all two -a +later all');
  });

  it('takes off the last copy of a hook', () => {
    const { fsm, log, say } = started();
    const twice = say('twice');
    const draw = delegate('draw').on(fsm, '*', twice).on(fsm, 'a', say('once')).on(fsm, 'a', twice);

    draw.off(fsm, 'a', twice).off(fsm, 'a', say('unknown'));
    draw(fsm);

    expect(log()).toBe('twice once');
  });

  it('takes off all hooks of one state, and leaves those of the others', () => {
    const tools = started();
    const { fsm, log } = tools;
    const draw = drawing(tools, [fsm]);

    draw.off(fsm, 'a');
    draw(fsm);
    fsm.go('b');
    draw(fsm);

    expect(log()).toBe('-a +b b!');
  });

  it('loses its hooks to clear(), but not to off()', () => {
    const tools = started();
    const { fsm, log } = tools;
    const draw = drawing(tools, [fsm]);

    draw(fsm.off('*'));
    draw(fsm.clear());
    fsm.go('later');
    draw(fsm);

    expect(log()).toBe('a!');
  });

  it('does not change a list that is being run', () => {
    const { fsm, log, say } = started();
    const draw = delegate('draw');
    draw.on(fsm, 'a', () => draw.off(fsm, 'a').on(fsm, 'a', say('new'))).on(fsm, 'a', say('old'));

    draw(fsm);
    draw(fsm);

    expect(log()).toBe('old new');
  });

  it.each([
    ['invalid-argument', 'the name of a delegate is undefined', () => delegate()],
    ['invalid-argument', 'expected a machine', (draw) => draw(defineFSM())],
    ['invalid-argument', 'createFSM or defineFSM', (draw) => draw.on({}, 'a', () => {})],
    ['invalid-hook', 'the draw hook is undefined', (draw, fsm) => draw.on(fsm, 'a')],
    ['invalid-hook', 'the draw hook is null', (draw, fsm) => draw.off(fsm, 'a', null)],
    ['unknown-state', '"typo"', (draw, fsm) => draw.on(fsm, ['a', 'typo'], fails('bound'))],
  ])('refuses a bad argument with %s: %s', (code, message, misuse) => {
    const tools = started({ states: ['a'] });
    const draw = drawing(tools, [tools.fsm]);

    expectMisuse(() => misuse(draw, tools.fsm), code, message);
    draw(tools.fsm);

    expect(tools.log()).toBe('a!');
  });
});

describe('a call', () => {
  it.each([[[]], [[undefined]], [[['one', 'array']]], [[1, 2, 3]]])('passes on %j', (args) => {
    const { fsm } = started();
    const hook = vi.fn();
    const draw = delegate('draw').on(fsm, 'a', hook);

    draw(fsm, ...args);

    const [visit, ...rest] = hook.mock.calls[0];
    expect(visit.state).toBe('a');
    expect(rest).toStrictEqual(args);
  });

  it('reaches the state, and then its children region by region', () => {
    const tools = recorded();
    const { fsm, child, start, log } = tools;
    const [legs, feet, arms] = [child('legs'), child('feet'), child('arms')];
    nest(legs, 'legs', feet);
    nest(fsm, 'a', legs);
    nest(fsm, 'a', arms);
    const draw = drawing(tools, [fsm, feet, legs, arms]);
    start();

    draw(fsm);

    expect(log()).toBe('a! legs! feet! arms!');
  });

  it('passes over a child that has been stopped', () => {
    const tools = recorded();
    const inner = createFSM({ initial: 'x' });
    nest(tools.fsm, 'a', inner);
    const draw = drawing(tools, [tools.fsm, inner]);
    tools.start();

    inner.stop();
    draw(tools.fsm);

    expect(tools.log()).toBe('a!');
  });

  it.each([
    { paused: false, expected: 'c!' },
    { paused: true, expected: 'a! x! b! c! x!' },
  ])('with paused: $paused reaches $expected', ({ paused, expected }) => {
    const tools = recorded();
    const { fsm, log } = tools;
    const inner = createFSM({ initial: 'x' });
    nest(fsm, 'a', inner);
    const draw = drawing(tools, [fsm, inner], { paused });
    push(fsm, 'b');
    push(fsm, 'c');
    log();

    draw(fsm);
    draw(inner);

    expect(log()).toBe(expected);
  });

  it('reaches a state once while it is being paused', () => {
    const tools = started();
    const draw = drawing(tools, [tools.fsm], { paused: true });
    onPause(tools.fsm, 'a', () => draw(tools.fsm));

    push(tools.fsm, 'b');

    expect(tools.log()).toBe('a! +b');
  });

  it('adds no time, and leaves nothing in a trace or a snapshot', () => {
    const tools = started();
    const { fsm, log } = tools;
    const draw = drawing(tools, [fsm]);
    const { entries } = trace(fsm);
    const before = save(fsm);

    draw(fsm);

    expect(log()).toBe('a!');
    expect(entries).toEqual([]);
    expect(save(fsm)).toEqual(before);
  });

  it('does nothing before the start or after a stop', () => {
    const tools = recorded();
    const { fsm, log } = tools;
    const draw = drawing(tools, [fsm]);

    draw(fsm);
    fsm.start().stop();
    draw(fsm);

    expect(log()).toBe('+a -a');
  });

  it('reaches the states that are being left during an async exit', async () => {
    const tools = recorded();
    const { fsm, child, start, log } = tools;
    const [inner, exit] = [child('x'), gate()];
    nest(fsm.on('a', { exit: exit.hook }), 'a', inner);
    const draw = drawing(tools, [fsm, inner]);
    start();

    fsm.go('b');
    draw(fsm);
    await exit.open();
    draw(fsm);

    expect(log()).toBe('-x -a a! x! +b b!');
  });

  it("runs at once during the machine's own step", () => {
    const tools = started();
    const { fsm, log, say } = tools;
    const collide = drawing(tools, [fsm]);
    fsm.on('a', { update: () => collide(fsm) }).on('a', { update: say('rest') });

    fsm.update();

    expect(log()).toBe('~a a! rest');
  });
});

describe('a hook', () => {
  it('may go, which takes effect when the remaining hooks have run', () => {
    const tools = recorded();
    const { fsm, child, start, log, calls } = tools;
    const inner = child('x');
    nest(fsm, 'a', inner);
    const draw = drawing(tools, [inner]);
    draw
      .on(fsm, 'a', ({ go }) => calls.push(go('b')))
      .on(fsm, 'a', ({ go }) => calls.push(go('c')));
    start();

    draw(fsm);

    expect(log()).toBe('true false x! -x -a +b');
  });

  it('may go during a step, which takes effect when that ends', () => {
    const { fsm, log, calls, say } = started();
    const collide = delegate('collide').on(fsm, 'a', ({ go }) => go('b'));
    const physics = () => {
      collide(fsm);
      calls.push(`still ${fsm.state}`);
    };
    fsm.on('a', { update: physics }).on('a', { update: say('skipped') });

    fsm.update();

    expect(log()).toBe('~a still a -a +b');
  });

  it('cannot go from a state that is being left', async () => {
    const { fsm, log, calls } = started();
    const exit = gate();
    const collide = delegate('collide').on(fsm, 'a', ({ go }) => calls.push(go('c')));
    fsm.on('a', { exit: exit.hook }).go('b');

    collide(fsm);
    await exit.open();

    expect(log()).toBe('-a false +b');
  });

  it('may throw, which reaches the caller after the other hooks', () => {
    const { fsm, log, say } = started();
    const draw = delegate('draw').on(fsm, 'a', fails('oops')).on(fsm, 'a', say('next'));

    expect(() => draw(fsm)).toThrow('oops');

    expect(log()).toBe('next');
  });

  it("may throw during a step, which reaches the root's onError", () => {
    const onError = vi.fn();
    const { fsm, log, say } = started({ onError });
    const draw = delegate('draw').on(fsm, 'a', fails('oops'));
    fsm.on('a', { update: () => draw(fsm) }).on('a', { update: say('rest') });

    fsm.update();

    expect(log()).toBe('~a rest');
    expect(onError).toHaveBeenCalledExactlyOnceWith(new Error('oops'), fsm);
  });

  it.each([[[]], [[1]], [[1, 2]]])('must not be async, when given %j', (args) => {
    const { fsm } = started();
    const draw = delegate('draw').on(fsm, 'a', async () => {});

    expectMisuse(() => draw(fsm, ...args), 'invalid-hook', 'the draw hook of "a" is async');
  });
});
