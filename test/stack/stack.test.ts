import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { onPause, onResume, pop, push, stackOf, unwind } from 'enum-fsm/stack';
import { wait } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { expectMisuse, flush, gate, recorded, started, ticks, visits } from '../recorder.js';

function stacked(...states) {
  const tools = recorded();
  const all = visits(tools.fsm);
  const watch = (fsm) => {
    onPause(fsm, '*', ({ state }) => tools.calls.push(`pause:${state}`));
    onResume(fsm, '*', ({ state }) => tools.calls.push(`resume:${state}`));
    return fsm;
  };
  watch(tools.fsm);
  for (const state of states) push(tools.fsm, state);
  tools.log();
  return { ...tools, all, watch };
}

describe('push and pop', () => {
  it('pause and resume a visit, without exiting it', () => {
    const { fsm, log, listen, all } = stacked();
    fsm.update(2);
    listen(fsm);
    expect([push(fsm, 'menu', 'gift'), stackOf(fsm), all[1].data]).toEqual([
      true,
      ['a', 'menu'],
      'gift',
    ]);
    fsm.update(5);
    expect([pop(fsm), fsm.time, fsm.previous, all[0].signal.aborted, stackOf(fsm)]).toEqual([
      true,
      2,
      'menu',
      false,
      ['a'],
    ]);
    expect(log()).toBe('+a ~a pause:a +menu a>menu ~menu -menu resume:a menu>a');
  });

  it('freeze timers, waits and children', async () => {
    const { fsm, log, child, watch, say } = stacked();
    const inner = watch(child('x'));
    nest(fsm, 'a', inner);
    rules(inner).onEvent('x', 'e', 'y');
    rules(fsm.on('a', (visit) => wait(visit, 2).then(say('waited')))).after('a', 3, 'b');
    fsm.update();
    const kid = childOf(fsm, inner);
    push(fsm, 'menu');
    fsm.update(9);
    await fsm.settled();
    expect([send(fsm, 'e'), send(kid, 'e'), activePaths(fsm)]).toEqual([false, false, [['menu']]]);
    pop(fsm);
    expect(log()).toBe('+a +x ~a ~x pause:x pause:a +menu ~menu -menu resume:a resume:x');
    fsm.update();
    await flush();
    fsm.update();
    expect(log()).toBe('~a ~x waited ~a ~x -x -a +b');
  });

  it("keep a paused visit's go, and its children's, for the resume", () => {
    const { fsm, log, all, child } = stacked();
    const inner = child('x');
    const kids = visits(inner);
    nest(fsm, 'a', inner);
    push(fsm, 'menu');
    log();
    expect([kids[0].go('y'), all[0].go('b'), all[0].go('c'), log()]).toEqual([
      true,
      true,
      false,
      '',
    ]);
    pop(fsm);
    expect(log()).toBe('-menu resume:a -x +y -y -a +b');
  });

  it("keep the last request of a paused child's machine, and a paused visit's pop", () => {
    const { fsm, log, all, child } = stacked();
    const inner = child('x');
    nest(fsm, 'toast', inner);
    push(fsm, 'toast');
    const kid = childOf(fsm, inner);
    push(fsm, 'menu');
    kid.go('y');
    kid.go('z');
    log();
    expect([pop(all[1]), pop(all[1]), pop(all[0]), log()]).toEqual([true, false, false, '']);
    pop(fsm);
    expect([log(), stackOf(fsm)]).toEqual(['-menu resume:toast -x +z -z -toast resume:a', ['a']]);
  });

  it('obey allow for a push, and need no edge for a pop', () => {
    const { fsm } = stacked();
    fsm.allow({ a: ['menu'], menu: [], b: [] });
    expect([push(fsm, 'b'), push(fsm, 'menu'), pop(fsm)]).toEqual([false, true, true]);
  });

  it('refuse a pop with nothing below, and a state that is on the stack', () => {
    const { fsm } = stacked();
    expect([pop(fsm), push(fsm, 'a'), push(fsm, 'b'), push(fsm, 'a'), push(fsm, 'b')]).toEqual([
      false,
      false,
      true,
      false,
      false,
    ]);
  });

  it('pop once for two pops from one visit', () => {
    const { fsm, all } = stacked('b', 'c');
    fsm.on('c', { update: (visit) => (pop(visit), pop(visit)) }).update();
    expect([pop(all[2]), push(all[2], 'x'), stackOf(fsm)]).toEqual([false, false, ['a', 'b']]);
  });

  it('wait for an async exit, which a stop cuts short', async () => {
    const { fsm, log } = stacked('b', 'c');
    const exit = gate();
    fsm.on(['b', 'c'], { exit: ({ state }) => (state === 'c' ? exit.hook() : gate().hook()) });
    pop(fsm);
    expect([fsm.pending, stackOf(fsm)]).toEqual(['b', ['a', 'b', 'c']]);
    await exit.open();
    pop(fsm);
    fsm.stop();
    expect([log(), stackOf(fsm)]).toEqual(['-c resume:b -b -a', []]);
  });

  it('belong to one machine, start it, and run hooks only for their states', () => {
    const { say, log } = recorded();
    const definition = defineFSM({ initial: 'a' });
    onPause(definition, ['b'], say('paused b'));
    const [one, two] = [definition.spawn(), definition.spawn()];
    push(one, 'b');
    push(one, 'c');
    two.go('c');
    const fresh = createFSM();
    expect([stackOf(one), stackOf(two), log(), push(fresh, 'x'), stackOf(fresh)]).toEqual([
      ['a', 'b', 'c'],
      ['c'],
      'paused b',
      true,
      ['x'],
    ]);
    expectMisuse(() => onPause(definition, 'a', {}), 'invalid-hook', 'pause');
  });
});

describe('other changes', () => {
  it("replace only the top, by go or a state's own rule", () => {
    const { fsm, log } = stacked('b');
    rules(fsm).after('c', 0, 'd');
    fsm.go('c');
    fsm.update();
    expect([log(), stackOf(fsm)]).toEqual(['-b +c ~c -c +d', ['a', 'd']]);
  });

  it('resume a paused state, after exiting those above it', () => {
    const { fsm, log } = stacked('b', 'c', 'd');
    fsm.go('b');
    expect([log(), stackOf(fsm)]).toEqual(['-d -c resume:b', ['a', 'b']]);
  });

  it('exit everything, top first, by a wildcard rule or a stop', () => {
    const { fsm, log } = stacked('b', 'c');
    rules(fsm).onEvent('*', 'reset', 'a');
    send(fsm, 'reset');
    expect([log(), stackOf(fsm)]).toEqual(['-c -b -a +a', ['a']]);
    push(fsm, 'b');
    fsm.stop();
    expect(log()).toBe('pause:a +b -b -a');
  });

  it("exit a child's whole stack when its parent leaves", () => {
    const { fsm, log, child } = stacked();
    const inner = child('x');
    nest(fsm, 'a', inner);
    push(childOf(fsm.start(), inner), 'y');
    ticks(fsm, 1);
    fsm.go('b');
    expect(log()).toBe('+a +x +y ~a ~y -y -x -a +b');
  });

  it('unwind exits the paused visits without waiting, and keeps the top', () => {
    const { fsm, log } = stacked('b', 'c');
    const exit = gate();
    fsm.on('b', { exit: exit.hook });
    expect([unwind(fsm), unwind(fsm), stackOf(fsm), exit.scope.signal.aborted]).toEqual([
      true,
      false,
      ['c'],
      true,
    ]);
    fsm.go('d');
    expect(log()).toBe('-b -a -c +d');
  });
});

describe('a paused tree', () => {
  it('leaves a due timer for the resume, if the timer before it pushed through the machine', () => {
    const { fsm, log } = started();
    const sendAndPush = (visit) => {
      send(visit, 'hit');
      push(fsm, 'menu');
    };
    rules(fsm).after('a', 0.2, sendAndPush).after('a', 0.3, 'b');

    fsm.update(0.35);
    pop(fsm);

    expect(log()).toBe('~a +menu -menu');
  });

  it("exits a child's own stack, top first, when the machine stops", () => {
    const { fsm, child, log, start } = recorded();
    const inner = child('x');
    nest(fsm, 'a', inner);
    start();
    push(childOf(fsm, inner), 'y');
    push(fsm, 'menu');
    log();

    fsm.stop();

    expect(log()).toBe('-menu -y -x -a');
  });
});
