import { precondition } from 'enum-fsm/async';
import { activePaths, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { onResume, pop, push, stackOf, unwind } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { recorded, started, visits } from '../recorder.js';

describe('on the tick that a timer is due', () => {
  it("a visit's push wins, and the timer fires after the resume", () => {
    const { fsm, log } = started();
    rules(fsm).after('a', 1, 'b');
    fsm.on('a', { update: (visit) => visit.dt > 0 && push(visit, 'menu') });

    fsm.update(1);
    pop(fsm);
    fsm.update(0);

    expect(log()).toBe('~a +menu -menu ~a -a +b');
  });

  it("a visit's pop wins", () => {
    const { fsm } = started();
    rules(fsm).after('menu', 1, 'b');
    fsm.on('menu', { update: (visit) => pop(visit) });
    push(fsm, 'menu');

    fsm.update(1);

    expect(stackOf(fsm)).toEqual(['a']);
  });

  it.each([
    { request: 'push', ask: (visit) => push(visit, 'menu') },
    { request: 'pop', ask: (visit) => pop(visit) },
  ])('a refused $request says so, and leaves the timer its turn', ({ ask }) => {
    const { fsm } = started();
    const answers = [];
    rules(fsm.disable('menu')).after('a', 1, 'b');
    fsm.on('a', { update: (visit) => answers.push(ask(visit)) });

    fsm.update(1);

    expect(answers).toEqual([false]);
    expect(fsm.state).toBe('b');
  });
});

describe("a visit's push", () => {
  it('skips its later update hooks and its children', () => {
    const { fsm, child, log, say, start } = recorded();
    nest(fsm, 'a', child('x'));
    fsm.on('a', { update: (visit) => push(visit, 'menu') }).on('a', { update: say('later') });
    start();

    fsm.update();

    expect(log()).toBe('~a +menu');
  });

  it('can be made twice in one hook', () => {
    const { fsm } = started();
    fsm.on('a', { update: (visit) => ['menu', 'options'].forEach((state) => push(visit, state)) });

    fsm.update();

    expect(stackOf(fsm)).toEqual(['a', 'menu', 'options']);
  });

  it('is judged from the state that an earlier push leads to', () => {
    const { fsm } = started();
    fsm.allow({ a: ['menu'], menu: ['options'], options: [] });
    fsm.on('a', { update: (visit) => ['menu', 'options'].forEach((state) => push(visit, state)) });

    fsm.update();

    expect(stackOf(fsm)).toEqual(['a', 'menu', 'options']);
  });

  it('keeps a go that follows it for the resume', () => {
    const { fsm, log } = started();
    fsm.on('a', {
      update(visit) {
        push(visit, 'menu');
        visit.go('b');
      },
    });

    fsm.update();
    pop(fsm);

    expect(log()).toBe('~a +menu -menu -a +b');
  });

  it('is refused once its go was accepted', () => {
    const { fsm } = started();
    const answers = [];
    fsm.on('a', { update: (visit) => answers.push(visit.go('b'), push(visit, 'menu')) });

    fsm.update();

    expect(answers).toEqual([true, false]);
    expect(stackOf(fsm)).toEqual(['b']);
  });
});

describe("a visit's pop", () => {
  it('leaves the visit alive if what was below has been unwound meanwhile', () => {
    const { fsm, log } = started();
    const all = visits(fsm);
    fsm.on('menu', {
      enter(visit) {
        unwind(visit);
        pop(visit);
      },
    });

    push(fsm, 'menu');
    fsm.update();

    expect(log()).toBe('+menu -a ~menu');
    expect(all[0].go('b')).toBe(true);
  });
});

describe('a paused child', () => {
  function paused() {
    const tools = recorded();
    const definition = tools.child('idle');
    const all = visits(definition);
    nest(tools.fsm, 'a', definition);
    tools.fsm.start();
    push(tools.fsm, 'menu');
    tools.log();
    return { ...tools, definition, visit: all[0], legs: all[0].machine };
  }

  it('stays if its last go is to the state that it is in', () => {
    const { fsm, legs, log } = paused();

    legs.go('run');
    legs.go('idle');
    pop(fsm);

    expect(log()).toBe('-menu');
  });

  it('keeps only the last of many, in its snapshot too', () => {
    const { fsm, legs, log } = paused();
    legs.go('jump');
    const sizeWithOne = JSON.stringify(save(fsm)).length;

    for (let frame = 0; frame < 10_800; frame++) legs.go(frame % 2 ? 'jump' : 'run');
    const size = JSON.stringify(save(fsm)).length;
    pop(fsm);

    expect(size).toBe(sizeWithOne);
    expect(log()).toBe('-menu -idle +jump');
  });

  it('takes its go with it when it exits', () => {
    const { fsm, legs } = paused();
    rules(fsm).onEvent('*', 'restart', 'a');
    legs.go('run');

    send(fsm, 'restart');
    push(fsm, 'menu');
    pop(fsm);

    expect(activePaths(fsm)).toEqual([['a', 'idle']]);
  });

  it("makes its visit's go, and then its machine's", () => {
    const { fsm, legs, visit, log } = paused();

    visit.go('run');
    legs.go('jump');
    pop(fsm);

    expect(log()).toBe('-menu -idle +run -run +jump');
  });

  it("keeps its visit's go when its machine is asked to stay", () => {
    const { fsm, legs, visit } = paused();

    visit.go('run');
    legs.go('idle');
    pop(fsm);

    expect(legs.state).toBe('run');
  });

  it('keeps an earlier go when a later one is refused', () => {
    const { fsm, legs, definition } = paused();
    definition.disable('jump');

    legs.go('run');
    legs.go('jump');
    pop(fsm);

    expect(legs.state).toBe('run');
  });

  it('has its go judged again at the resume', () => {
    const { fsm, legs, definition } = paused();

    legs.go('run');
    definition.disable('run');
    pop(fsm);

    expect(legs.state).toBe('idle');
  });

  it('does not hand its go to the child of a visit that a resume hook begins', () => {
    const { fsm, legs } = paused();
    onResume(fsm, 'a', () => fsm.reenter('a'));

    legs.go('run');
    pop(fsm);

    expect(legs.state).toBe('idle');
  });

  it('is still to re-enter after a save and a restore', () => {
    const { fsm, legs, log } = paused();
    legs.reenter('idle');

    restore(fsm, save(fsm));
    pop(fsm);

    expect(log()).toBe('-menu -idle +idle');
  });

  it('takes no push', () => {
    const { legs } = paused();

    const answer = push(legs, 'run');

    expect(answer).toBe(false);
    expect(stackOf(legs)).toEqual(['idle']);
  });
});

it('unwinds nothing for a visit that has ended, or that ends before its turn', () => {
  const { fsm } = recorded();
  const all = visits(fsm);
  const answers = [];
  fsm.on('d', (visit) => {
    answers.push(unwind(all[0]));
    fsm.go('e');
    unwind(visit);
  });
  fsm.go('b');
  push(fsm, 'c');

  push(fsm, 'd');

  expect([answers, stackOf(fsm)]).toEqual([[false], ['b', 'c', 'e']]);
});

it("refuses a visit's push over a checked edge at once, although requests are waiting", () => {
  const { fsm } = started({ onError: () => undefined });
  precondition(fsm, 'a', 'menu', () => true);
  let answer;
  fsm.on('a', { update: (visit) => void (send(fsm, 'e'), (answer = push(visit, 'menu'))) });

  fsm.update();

  expect([answer, stackOf(fsm)]).toEqual([false, ['a']]);
});
