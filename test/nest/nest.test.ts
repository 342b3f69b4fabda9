import { createFSM, defineFSM } from 'enum-fsm';
import { activePaths, childOf, finished, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { wait } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import {
  expectMisuse,
  fails,
  flush,
  gate,
  recorded,
  ticks,
  visits,
  watchSettled,
} from '../recorder.js';

/** `a` has the regions `x` and `p`, and `x` has `deep`. */
function tree(options) {
  const tools = recorded(options);
  const [left, right, bottom] = [tools.child('x'), tools.child('p'), tools.child('deep')];
  nest(tools.fsm, 'a', left);
  nest(tools.fsm, 'a', right);
  nest(left, 'x', bottom);
  return {
    ...tools,
    left,
    right,
    bottom,
    paths: () =>
      activePaths(tools.fsm)
        .map((path) => path.join('.'))
        .join(' '),
  };
}

describe('order', () => {
  it('starts and ticks from the top, and exits from the bottom and in reverse', () => {
    const { fsm, log, listen } = tree();
    listen(fsm);
    fsm.update();
    expect(log()).toBe('+a +x +deep +p >a ~a ~x ~deep ~p');
    expect(activePaths(fsm)).toEqual([
      ['a', 'x', 'deep'],
      ['a', 'p'],
    ]);
    fsm.go('b');
    expect(log()).toBe('-p -deep -x -a +b a>b');
  });

  it('exits every active state once on stop', () => {
    const { fsm, log, start, left } = tree();
    start();
    fsm.stop();
    expect([log(), activePaths(fsm), childOf(fsm, left)]).toEqual([
      '-p -deep -x -a',
      [],
      undefined,
    ]);
  });

  it('gives a child no tick once its parent has left, or has asked to', () => {
    const { fsm, log, start } = tree();
    let leaves = true;
    rules(fsm).when('a', () => leaves, 'b');
    start();
    fsm.update();
    expect(log()).toBe('-p -deep -x -a +b ~b');
    leaves = false;
    fsm.on('a', { update: ({ go }) => go('b') }).go('a');
    log();
    fsm.update();
    expect(log()).toBe('~a -p -deep -x -a +b');
  });

  it('has one queue for the whole tree', () => {
    const { fsm, log, start, left } = tree();
    left.on('x', { update: ({ go }) => (fsm.go('b'), go('y')) });
    start();
    fsm.update();
    expect(log()).toBe('~a ~x -p -deep -x -a +b');
  });
});

describe('async exits', () => {
  it('start all at once, innermost first, and the arrival waits for them all', async () => {
    const { fsm, log, start, bottom, right, paths } = tree();
    const [deep, side] = [gate(), gate()];
    bottom.on('deep', { exit: deep.hook });
    right.on('p', { exit: side.hook });
    start();
    fsm.go('b');
    expect([log(), fsm.pending, paths()]).toEqual(['-p -deep -x -a', 'b', 'a.x.deep a.p']);
    await deep.open();
    expect(fsm.state).toBe('a');
    await side.open();
    expect(log()).toBe('+b');
  });

  it("keep an exiting child's wait counting", async () => {
    const { fsm, bottom } = tree();
    bottom.on('deep', { exit: (departure) => wait(departure, 2) });
    fsm.go('b');
    ticks(fsm, 2);
    await flush();
    expect(fsm.state).toBe('b');
  });

  it('hold the whole tree from three levels down', async () => {
    const { fsm, log, start, bottom, right } = tree();
    const exit = gate();
    rules(bottom.on('deep', { exit: exit.hook })).when('deep', () => true, 'deeper');
    rules(fsm).after('a', 2, 'x');
    start();
    ticks(fsm, 2);
    childOf(fsm, right).go('q');
    expect([log(), fsm.pending, childOf(fsm, bottom).pending]).toEqual([
      '~a ~x -deep',
      undefined,
      'deeper',
    ]);
    await exit.open();
    expect(log()).toBe('+deeper ~p -p +q');
  });

  it("are not cut short by a child's stop, which waits its turn", async () => {
    const { fsm, log, start, bottom, right } = tree();
    const exit = gate();
    bottom.on('deep', { exit: exit.hook });
    start();
    childOf(fsm, bottom).go('deeper');
    childOf(fsm, right).stop();
    await exit.open();
    expect(log()).toBe('-deep +deeper -p');
  });

  it('are cut short by a stop of the root', () => {
    const { fsm, log, start, bottom } = tree();
    const exit = gate();
    bottom.on('deep', { exit: exit.hook });
    start();
    childOf(fsm, bottom).go('deeper');
    fsm.stop();
    expect([log(), exit.scope.signal.aborted]).toEqual(['-deep -p -x -a', true]);
  });

  it("count for settled(), as do the children's async enters", async () => {
    const { fsm, bottom } = tree();
    const enter = gate();
    bottom.on('deep', enter.hook);
    const status = watchSettled(fsm.start());
    await flush();
    expect(status.done).toBe(false);
    await enter.open();
    expect(status.done).toBe(true);
  });
});

describe('events', () => {
  it('go to the innermost states of every region, wherever they are sent', () => {
    const { fsm, start, left, right, bottom, paths } = tree();
    rules(fsm).onEvent('a', 'e', 'b');
    rules(left).onEvent('x', 'e', 'y');
    rules(right).onEvent('p', 'e', 'q');
    rules(bottom).onEvent('deep', 'e', 'deeper');
    start();
    const seen = [right, left, left].map((target) => (send(childOf(fsm, target), 'e'), paths()));
    expect(seen).toEqual(['a.x.deeper a.q', 'a.y a.q', 'b']);
  });

  it('reach each region once, around an async exit', async () => {
    const { fsm, child, log, say, start } = recorded();
    const [first, second, third] = ['x', 'p', 'm'].map(child);
    const exit = gate();
    for (const region of [first, second, third]) nest(fsm, 'a', region);
    rules(first).onEvent('x', 'e', say('first'));
    rules(second.on('p', { exit: exit.hook })).onEvent('p', 'e', 'q');
    rules(third).onEvent('m', 'e', say('third'));
    start();
    send(fsm, 'e');
    await exit.open();
    expect(log()).toBe('first -p +q third');
  });

  it('reach the other regions after an async exit, before later requests', async () => {
    const { fsm, log, start, left, right, bottom } = tree();
    const exit = gate();
    const third = defineFSM({ initial: 'm' });
    nest(left, 'x', third);
    rules(third).onEvent('m', 'e', () => fsm.go('c'));
    rules(bottom.on('deep', { exit: (it) => (fsm.go('b'), exit.hook(it)) })).onEvent(
      'deep',
      'e',
      'deeper',
    );
    rules(right).onEvent('p', 'e', 'q');
    start();
    send(fsm, 'e');
    expect(log()).toBe('-deep');
    await exit.open();
    expect(log()).toBe('+deeper -p +q -q -deeper -x -a +b -b +c');
  });
});

it("sends a throw in one region to the root's onError, and runs the others", () => {
  const heard = [];
  const { fsm, log, start, left } = tree({
    onError: (error, machine) => heard.push([error.message, machine === fsm]),
  });
  left.on('x', { update: fails('boom') }).on('y', fails('direct'));
  start();
  fsm.update();
  expect(log()).toBe('~a ~x ~deep ~p');
  childOf(fsm, left).go('y');
  expect(heard).toEqual([
    ['boom', true],
    ['direct', true],
  ]);
});

describe('entry and history', () => {
  function family(options) {
    const tools = recorded({ context: { pick: undefined } });
    const inner = tools.child('x');
    nest(tools.fsm, 'a', inner, options);
    const comeBack = () => (tools.fsm.go('b'), tools.fsm.go('a'), childOf(tools.fsm, inner).state);
    return { ...tools, inner, comeBack, kid: () => childOf(tools.fsm.start(), inner) };
  }

  it('picks the first state on each entry', () => {
    const { fsm, comeBack, kid } = family({ entry: ({ context }) => context.pick });
    kid().go('z');
    expect(comeBack()).toBe('x');
    fsm.context.pick = 'y';
    expect([comeBack(), kid().context]).toEqual(['y', fsm.context]);
  });

  it('falls back on the initial state if entry throws', () => {
    const { fsm } = family({ entry: fails('boom') });
    expect(() => fsm.start()).toThrow('boom');
    expect(activePaths(fsm)).toEqual([['a', 'x']]);
  });

  it('comes back to the last state with its data, unless that was final, an exit or is disabled', () => {
    const { inner, comeBack, kid } = family({
      history: true,
      final: ['done'],
      exits: { out: 'b' },
    });
    const all = visits(inner);
    kid().go('y', 'gift');
    expect([comeBack(), all.at(-1).data]).toEqual(['y', 'gift']);
    expect(['done', 'out'].map((state) => (kid().go(state), comeBack()))).toEqual(['x', 'x']);
    kid().go('y');
    inner.disable('y');
    expect(comeBack()).toBe('x');
  });
});

describe('exits and final states', () => {
  it('sends the parent on with no tick, through several levels', () => {
    const { fsm, child, log, start } = recorded();
    const [middle, bottom] = [child('x'), child('deep')];
    nest(fsm, 'a', middle, { exits: { out: 'b' } });
    nest(middle, 'x', bottom, { exits: { fainted: 'out' } });
    start();
    childOf(fsm, bottom).go('fainted');
    expect(log()).toBe('-deep +fainted -fainted -x +out -out -a +b');
  });

  it('takes a closed exit once it opens, and numeric states as keys', () => {
    const fsm = createFSM({ initial: 0 }).disable(1);
    nest(fsm, 0, defineFSM({ initial: 5 }), { exits: { 5: 1 } });
    fsm.update();
    expect(activePaths(fsm)).toEqual([[0, 5]]);
    fsm.enable(1).update();
    expect(fsm.state).toBe(1);
  });

  it('is finished when every child is in a final state', () => {
    const { fsm, child } = recorded();
    const regions = [child('x'), child('p')];
    for (const region of regions) nest(fsm, 'a', region, { final: ['done'] });
    rules(fsm).when('a', finished, 'b').when('b', finished, 'c');
    fsm.start();
    expect(
      regions.map((region) => (childOf(fsm, region).go('done'), ticks(fsm, 2), fsm.state)),
    ).toEqual(['a', 'b']);
  });
});

describe('children', () => {
  it('are spawned once per parent machine and nest call', () => {
    const [parent, inner] = [defineFSM({ initial: 'a' }), defineFSM({ initial: 'x' })];
    nest(parent, 'a', inner);
    nest(parent, 'b', inner);
    const [one, two] = [parent.spawn().start(), parent.spawn().start()];
    const first = childOf(one, inner);
    const others = [
      childOf(two, inner),
      (one.go('b'), childOf(one, inner)),
      (one.go('a'), childOf(one, inner)),
    ];
    expect(others.map((other) => other === first)).toEqual([false, false, true]);
  });

  it('may be FSMs, nested in any order, that only their parent runs', () => {
    const { fsm, record, log } = recorded();
    const [middle, bottom] = [
      record(createFSM({ initial: 'x' })),
      record(createFSM({ initial: 'deep' })),
    ];
    nest(middle, 'x', bottom);
    nest(fsm, 'b', middle);
    rules(bottom).onEvent('*', 'e', 'deeper');
    expectMisuse(() => middle.start(), 'invalid-nesting', 'root');
    expectMisuse(() => bottom.update(), 'invalid-nesting', 'root');
    expect([middle.go('y'), send(bottom, 'e'), log()]).toEqual([false, false, '']);
    fsm.on('b', () => send(bottom, 'e')).go('b');
    expect([log(), childOf(fsm, bottom) === bottom]).toEqual([
      '+a -a +b +x +deep -deep +deeper',
      true,
    ]);
  });

  it('can be stopped, until their parent is entered again', () => {
    const { fsm, log, start, right, paths } = tree();
    start();
    childOf(fsm, right).stop();
    fsm.update();
    expect([log(), paths()]).toEqual(['-p ~a ~x ~deep', 'a.x.deep']);
    fsm.reenter('a');
    expect(paths()).toBe('a.x.deep a.p');
  });

  it('follow the description on the next tick', () => {
    const { fsm, child, log, start } = recorded();
    start();
    nest(fsm, 'a', child('x'));
    fsm.update();
    nest(fsm, 'a', child('p'));
    fsm.update();
    fsm.clear().update();
    expect(log()).toBe('+x ~a ~x ~a +p ~x ~p -p -x');
  });

  it('are refused where they cannot work', () => {
    const [outer, inner] = [
      defineFSM({ initial: 'a' }),
      defineFSM({ initial: 'x', states: ['x'] }),
    ];
    nest(outer, 'a', inner);
    expectMisuse(() => nest(inner, 'x', outer), 'invalid-nesting', 'cycle');
    expectMisuse(() => nest(outer, 'a', outer), 'invalid-nesting', 'cycle');
    expectMisuse(
      () => nest(outer, 'a', createFSM({ initial: 'x' })),
      'invalid-nesting',
      'defineFSM',
    );
    expectMisuse(
      () => nest(createFSM(), 'a', createFSM().start('x')),
      'invalid-nesting',
      'already running',
    );
    expectMisuse(() => nest(outer, 'a', defineFSM()), 'invalid-nesting', 'initial');
    expectMisuse(() => nest(outer, 'a', inner, { entry: 'x' }), 'invalid-nesting', 'entry');
    expectMisuse(() => nest(outer, 'new', inner, { final: ['y'] }), 'unknown-state', '"y"');
    expect([outer.states, activePaths(outer.spawn().start())]).toEqual([['a'], [['a', 'x']]]);
  });

  it('cannot be one FSM in two regions at once', () => {
    const [fsm, inner] = [createFSM({ initial: 'a' }), createFSM({ initial: 'x' })];
    nest(fsm, 'a', inner);
    nest(fsm, 'a', inner);
    expectMisuse(() => fsm.start(), 'invalid-nesting', 'running elsewhere');
    expect(activePaths(fsm)).toEqual([['a', 'x']]);
  });
});

describe('childOf', () => {
  it('finds nothing for a definition that is not active', () => {
    const { fsm, child } = recorded();
    const later = child('y');
    nest(fsm, 'a', child('x'));
    nest(fsm, 'b', later);

    fsm.start();

    expect(childOf(fsm, later)).toBeUndefined();
  });
});

describe('a delay function', () => {
  it.each(['nest', 'after'])(
    "is drawn before the state's child starts, with %s set up first",
    (first) => {
      const { fsm, child, calls, log } = recorded();
      const draw = () => calls.push('draw');
      const setUp = [() => nest(fsm, 'a', child('x')), () => rules(fsm).after('a', draw, 'b')];
      for (const step of first === 'nest' ? setUp : setUp.reverse()) step();

      fsm.start();

      expect(log()).toBe('+a draw +x');
    },
  );
});
