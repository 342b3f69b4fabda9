import { childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { pop, push, stackOf } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { gate, recorded, started, ticks } from '../recorder.js';

describe('an event that a timer sends', () => {
  function fuse() {
    const tools = started();
    rules(tools.fsm)
      .after('a', 0.2, (visit) => send(visit, 'hit'))
      .after('a', 0.3, 'b');
    return tools;
  }

  it.each([0.05, 0.35, 10])('comes before the next timer, at a dt of %s', (dt) => {
    const { fsm, calls, say } = fuse();
    rules(fsm).onEvent('a', 'hit', say('hit'));

    ticks(fsm, Math.ceil(0.35 / dt), dt);

    expect(calls.filter((call) => !call.startsWith('~'))).toEqual(['hit', '-a', '+b']);
  });

  it('may lead elsewhere, and the next timer then never fires', () => {
    const { fsm, log } = fuse();
    rules(fsm).onEvent('a', 'hit', 'c');

    fsm.update(0.35);

    expect(log()).toBe('~a -a +c');
  });

  it('may pause the state, whose next timer then waits for the resume', () => {
    const { fsm, log } = fuse();
    rules(fsm).onEvent('a', 'hit', (visit) => push(visit, 'menu'));

    fsm.update(0.35);
    const whilePaused = stackOf(fsm);
    pop(fsm);
    fsm.update(0);

    expect(whilePaused).toEqual(['a', 'menu']);
    expect(log()).toBe('~a +menu -menu ~a -a +b');
  });

  it("is followed by the same callback's go, and by no timer", () => {
    const { fsm, log, say } = started();
    const sendAndLeave = (visit) => {
      send(visit, 'hit');
      visit.go('c');
    };
    rules(fsm).after('a', 0.2, sendAndLeave).after('a', 0.3, 'b').onEvent('a', 'hit', say('hit'));

    fsm.update(0.35);

    expect(log()).toBe('~a hit -a +c');
  });
});

describe('send', () => {
  it('is refused to a visit whose go was accepted', () => {
    const { fsm, log, say } = started();
    let answer;
    rules(fsm).onEvent('*', 'e', say('heard'));
    fsm.on('a', {
      update(visit) {
        visit.go('b');
        answer = send(visit, 'e');
      },
    });

    fsm.update();

    expect(answer).toBe(false);
    expect(log()).toBe('~a -a +b');
  });

  it('delivers what an update hook sent on the tick that a timer ends its visit', () => {
    const { fsm, log, say } = started();
    rules(fsm).after('a', 1, 'b').onEvent('*', 'e', say('heard'));
    fsm.on('a', { update: (visit) => send(visit, 'e') });

    fsm.update();

    expect(log()).toBe('~a -a +b heard');
  });

  it("delivers what a child's exit hook sends to its machine", () => {
    const { fsm, child, log, say, start } = recorded();
    nest(fsm, 'a', child('x').on('x', { exit: ({ machine }) => send(machine, 'e') }));
    rules(fsm).onEvent('b', 'e', say('heard'));
    start();

    fsm.go('b');

    expect(log()).toBe('-x -a +b heard');
  });

  it.each(['x', 'deep'])(
    "delivers what is sent to %s during the root's async exit",
    async (state) => {
      const { fsm, child, log, say, start } = recorded();
      const exit = gate();
      const inner = { x: child('x'), deep: child('deep') };
      nest(fsm.on('a', { exit: exit.hook }), 'a', inner.x);
      nest(inner.x, 'x', inner.deep);
      rules(fsm).onEvent('b', 'e', say('heard'));
      start();
      const machine = childOf(fsm, inner[state]);

      fsm.go('b');
      const answer = send(machine, 'e');
      await exit.open();

      expect(answer).toBe(true);
      expect(log()).toBe('-deep -x -a +b heard');
    },
  );

  it.each([
    { kind: 'inactive', sideline: (fsm) => fsm.go('b') },
    { kind: 'paused', sideline: (fsm) => push(fsm, 'b') },
  ])('is false for a child that is $kind', ({ sideline }) => {
    const { fsm, child, calls, say, start } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    rules(fsm).onEvent('b', 'e', say('heard'));
    start();
    const machine = childOf(fsm, inner);
    sideline(fsm);

    const answer = send(machine, 'e');

    expect(answer).toBe(false);
    expect(calls).not.toContain('heard');
  });

  it('delivers nothing once an earlier request has stopped the machine', () => {
    const { fsm, log, say } = started();
    rules(fsm).onEvent('*', 'e', say('heard'));
    fsm.on('a', {
      update(visit) {
        fsm.stop();
        send(visit, 'e');
      },
    });

    fsm.update();

    expect(log()).toBe('~a -a');
  });

  it('waits for an async exit that the start leads into', async () => {
    const { fsm, log } = recorded();
    const exit = gate();
    fsm.on('a', { enter: ({ go }) => go('b'), exit: exit.hook });
    rules(fsm).onEvent('b', 'e', 'c');

    send(fsm, 'e');
    const whileHeld = log();
    await exit.open();

    expect(whileHeld).toBe('+a -a');
    expect(log()).toBe('+b -b +c');
  });

  it('keeps the order of thousands of events that wait for an async exit', async () => {
    const { fsm } = started();
    const exit = gate();
    const sent = Array.from({ length: 12_000 }, (_, index) => index);
    const heard = [];
    rules(fsm.on('a', { exit: exit.hook })).onEvent('b', 'e', (_, index) => heard.push(index));
    fsm.go('b');

    for (const index of sent) send(fsm, 'e', index);
    await exit.open();

    expect(heard).toEqual(sent);
  });
});
