import { createFSM, defineFSM } from 'enum-fsm';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { cooldown } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { gate, recorded, started } from '../recorder.js';

describe("a machine's go in a hook", () => {
  it.each([
    ['a missing edge', (fsm) => fsm.allow({ a: ['b'], b: [], c: [] })],
    ['a disabled state', (fsm) => fsm.disable('c')],
    ['a cooldown', (fsm) => (cooldown(fsm, 'c', 9), fsm.go('c'), fsm.go('a'))],
  ])('is false for %s', (_, close) => {
    const { fsm } = started();
    let answers;
    close(fsm);

    fsm
      .on('a', { update: () => (answers = [fsm.go('c'), fsm.reenter('c'), fsm.go('a')]) })
      .update();

    expect(answers).toEqual([false, false, false]);
  });

  it('makes one change of two update hooks that each call it', () => {
    const { fsm, log } = started();

    fsm
      .on('a', { update: () => fsm.go('b') })
      .on('a', { update: () => fsm.go('c') })
      .update();

    expect(log()).toBe('~a -a +b');
  });

  it('is made although its edge closes before its turn', () => {
    const { fsm } = started();

    fsm.on('a', { update: () => fsm.go('b') && fsm.disable('b') }).update();

    expect(fsm.state).toBe('b');
  });

  it('is queued behind another request, which may open its edge', () => {
    const { fsm } = started();
    rules(fsm.allow({ a: ['b'], b: ['c'], c: [] })).onEvent('a', 'e', 'b');

    fsm.on('a', { update: () => (send(fsm, 'e'), fsm.go('c')) }).update();

    expect(fsm.state).toBe('c');
  });

  it('outlives the visit that it was judged in', () => {
    const { fsm, log } = started();
    rules(fsm).onEvent('a', 'e', 'b', { if: () => fsm.go('c') });

    send(fsm, 'e');

    expect(log()).toBe('-a +b -b +c');
  });

  it('waits for the resume of a paused child, whose last one counts', () => {
    const { fsm, start } = recorded();
    const legs = createFSM({ initial: 'idle' });
    nest(fsm, 'a', legs);
    start();

    push(
      fsm.on('menu', () => void (legs.go('walk'), legs.go('run'))),
      'menu',
    );
    expect([stackOf(fsm), legs.state]).toEqual([['a', 'menu'], 'idle']);
    pop(fsm);

    expect([legs.previous, legs.state]).toEqual(['idle', 'run']);
  });

  it('is in a snapshot that the hook then takes', () => {
    let snapshot;
    const definition = defineFSM({ initial: 'a' }).on('a', {
      update: ({ machine }) => (machine.go('b'), (snapshot = save(machine))),
    });
    const copy = definition.spawn();
    definition.spawn().update();

    restore(copy, snapshot);

    expect(copy.state).toBe('b');
  });
});

describe('after an async exit', () => {
  function leaving(exitAsks = () => undefined) {
    const tools = started();
    const exit = gate();
    tools.fsm
      .on('a', { exit: (departure) => (exitAsks(tools.fsm), exit.hook(departure)) })
      .on('b', ({ go }) => go('c'))
      .on('c', ({ machine }) => machine.go('d'))
      .go('b');
    return { ...tools, exit };
  }

  it('all that the arrival asks for comes before what was queued meanwhile', async () => {
    const { fsm, log, exit } = leaving();
    fsm.go('e');

    await exit.open();

    expect(log()).toBe('-a +b -b +c -c +d -d +e');
  });

  it('each request of the meantime is over before the next, as it is outside', async () => {
    const { fsm, log, exit } = leaving();
    for (const state of ['c', 'e']) fsm.go(state);

    await exit.open();

    expect(log()).toBe('-a +b -b +c -c +d -d +c -c +d -d +e');
  });

  it('what the exit hook asked for at once stays first, as with a sync exit', async () => {
    const { fsm, log, exit } = leaving((machine) => machine.go('x'));
    fsm.go('e');

    await exit.open();

    expect(log()).toBe('-a +b -b +x -x +e');
  });
});
