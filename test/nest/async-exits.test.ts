import { childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { buffer } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { flush, gate, recorded, started, watchSettled } from '../recorder.js';

/** A child whose timer leads, at the time 1, into an exit that the test ends. */
function slowChild({ child }, state) {
  const exit = gate();
  const definition = child(state).on(state, { exit: exit.hook });
  rules(definition).after(state, 1, `${state}2`);
  return { exit, definition };
}

describe("a tick that a child's async exit interrupts", () => {
  function interrupted() {
    const tools = recorded();
    const first = slowChild(tools, 'x');
    const second = tools.child('y');
    nest(tools.fsm, 'a', first.definition);
    nest(tools.fsm, 'a', second);
    tools.start();
    return { ...tools, exit: first.exit, second: childOf(tools.fsm, second) };
  }

  it('reaches the later region after the arrival', async () => {
    const { fsm, exit, second, log } = interrupted();

    fsm.update(1.5);
    const beforeArrival = log();
    await exit.open();

    expect(beforeArrival).toBe('~a ~x -x');
    expect(log()).toBe('+x2 ~y');
    expect(second.time).toBe(1.5);
  });

  it('keeps its own dt, whatever ticks come during the exit', async () => {
    const { fsm, exit, second } = interrupted();

    fsm.update(1.5);
    fsm.update(60);
    await exit.open();

    expect(second.time).toBe(1.5);
  });

  it("fires the parent's timer after the later region", async () => {
    const { fsm, exit, log } = interrupted();
    rules(fsm).after('a', 1, 'b');

    fsm.update(1);
    await exit.open();

    expect(log()).toBe('~a ~x -x +x2 ~y -y -x2 -a +b');
  });

  it('ends before the requests that came during the exit', async () => {
    const { fsm, exit, log } = interrupted();

    fsm.update(1);
    fsm.go('b');
    await exit.open();

    expect(log()).toBe('~a ~x -x +x2 ~y -y -x2 -a +b');
  });

  it('is dropped by a stop', async () => {
    const { fsm, exit, calls } = interrupted();

    fsm.update(1);
    fsm.stop();
    await exit.open();

    expect(calls).not.toContain('~y');
  });

  it('can be interrupted again, and ends from the inside out', async () => {
    const tools = recorded();
    const { fsm, child, log, say } = tools;
    const middle = child('m');
    const first = slowChild(tools, 'x');
    const second = slowChild(tools, 'y');
    nest(fsm, 'a', middle);
    nest(fsm, 'a', child('z'));
    nest(middle, 'm', first.definition);
    nest(middle, 'm', second.definition);
    rules(middle).after('m', 1, say('middle'));
    rules(fsm).after('a', 1, say('top'));
    tools.start();

    fsm.update(1);
    await first.exit.open();
    const untilSecondExit = log();
    await second.exit.open();

    expect(untilSecondExit).toBe('~a ~m ~x -x +x2 ~y -y');
    expect(log()).toBe('+y2 middle ~z top');
  });

  it("lets the parent's timer fire although every tick is interrupted", async () => {
    const { fsm, child } = recorded();
    const restless = child('x').on('x', { exit: () => Promise.resolve() });
    rules(restless).after('x', 1, 'x');
    nest(fsm, 'a', restless);
    rules(fsm).after('a', 3, 'b');

    for (let tick = 0; tick < 3; tick++) {
      fsm.update(1);
      await flush();
    }

    expect(fsm.state).toBe('b');
  });
});

describe('a buffered event, during an async exit', () => {
  it.each([
    { length: 0.1, state: 'jump' },
    { length: 60, state: 'b' },
  ])('ages by its length of $length', async ({ length, state }) => {
    const { fsm } = started();
    const exit = gate();
    rules(fsm.on('a', { exit: exit.hook })).onEvent('b', 'jump', 'jump');
    buffer(fsm, 'jump', 0.15);
    send(fsm, 'jump');

    fsm.go('b');
    fsm.update(length);
    await exit.open();
    fsm.update(0.01);

    expect(fsm.state).toBe(state);
  });
});

describe("a child's settled()", () => {
  it("can be awaited by its parent's script", async () => {
    const { fsm, child } = recorded();
    const enter = gate();
    const inner = child('x').on('x', { enter: enter.hook });
    nest(fsm, 'a', inner);
    fsm.on('a', {
      async enter({ go }) {
        await Promise.resolve();
        await childOf(fsm, inner).settled();
        go('b');
      },
    });

    fsm.start();
    await flush();
    const whileChildEnters = fsm.state;
    await enter.open();

    expect(whileChildEnters).toBe('a');
    expect(fsm.state).toBe('b');
  });

  it("does not wait for another region's exit", async () => {
    const tools = recorded();
    const calm = tools.child('y');
    nest(tools.fsm, 'a', slowChild(tools, 'x').definition);
    nest(tools.fsm, 'a', calm);
    tools.fsm.update(1);

    const status = watchSettled(childOf(tools.fsm, calm));
    await flush();

    expect(status.done).toBe(true);
  });

  it.each([
    { cause: 'its own change', leave: (fsm) => fsm.update(1) },
    { cause: "its parent's change", leave: (fsm) => fsm.go('b') },
  ])('waits for its exit hook in $cause', async ({ leave }) => {
    const tools = recorded();
    const { exit, definition } = slowChild(tools, 'x');
    nest(tools.fsm, 'a', definition);
    const machine = childOf(tools.fsm.start(), definition);
    leave(tools.fsm);

    const status = watchSettled(machine);
    await flush();
    const duringExit = status.done;
    await exit.open();

    expect(duringExit).toBe(false);
    expect(status.done).toBe(true);
  });
});
