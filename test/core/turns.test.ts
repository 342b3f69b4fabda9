// A machine's request is decided when its turn comes, so in a hook it does what it does outside one.
import { createFSM, defineFSM } from 'enum-fsm';
import { attempt } from 'enum-fsm/async';
import { jump, nest, stateOf } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { push, stackOf } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { expectMisuse, gate, recorded, started } from '../recorder.js';

/** Makes the calls in an update hook, once. */
function inHook(fsm, calls) {
  let hasRun = false;
  fsm.on('*', { update: (visit) => void (hasRun || ((hasRun = true), calls(visit))) });
  fsm.update();
}

describe('after a reset in the same hook', () => {
  it.each([
    ['send', (fsm) => send(fsm, 'e')],
    ['jump', (fsm) => jump(fsm, stateOf(fsm, 'b'))],
    ['go', (fsm) => fsm.go('b')],
    ['attempt', (fsm) => attempt(fsm, 'b')],
  ])('%s starts the machine, and is then made', (_, request) => {
    const { fsm, log } = started();
    rules(fsm).onEvent('a', 'e', 'b');

    inHook(fsm, () => request(fsm.reset()));

    expect(log()).toBe('~a -a +a -a +b');
  });

  it('push pauses the initial state', () => {
    const { fsm } = started();

    inHook(fsm, () => push(fsm.reset(), 'b'));

    expect(stackOf(fsm)).toEqual(['a', 'b']);
  });

  it('push begins in its target if there is no initial state', () => {
    const fsm = createFSM().start('a');

    inHook(fsm, () => push(fsm.reset(), 'b'));

    expect(stackOf(fsm)).toEqual(['b']);
  });

  it('send with nowhere to start is an error', () => {
    const fsm = createFSM().start('a');

    expectMisuse(() => inHook(fsm, () => send(fsm.reset(), 'e')), 'no-initial', 'no state yet');
  });

  it('start() with nowhere to start is an error', () => {
    const fsm = createFSM().start('title');

    expectMisuse(() => inHook(fsm, () => fsm.reset().start()), 'no-initial', 'no state yet');
  });

  it('requests keep their order, behind those of the first enter hook', () => {
    const { fsm, log } = started();
    fsm.on('a', ({ go }) => void go('x'));

    inHook(fsm, () => void (fsm.reset().go('b'), fsm.go('c')));

    expect(log()).toBe('~a -a +a -a +x -x +b -b +c');
  });

  it('requests keep their order if the start begins an async exit', async () => {
    const { fsm, log } = started();
    const fade = gate();
    fsm.on('a', ({ go }) => void go('x')).on('x', ({ go }) => void go('y'), undefined, fade.hook);
    inHook(fsm, () => void (fsm.reset().go('b'), fsm.go('c')));
    log();

    await fade.open();

    expect(log()).toBe('+y -y +b -b +c');
  });

  it.each([
    ['send', (visit) => send(visit, 'e')],
    ['push', (visit) => push(visit, 'b')],
    ['attempt', (visit) => attempt(visit, 'b')],
  ])("a visit's %s starts nothing", (_, request) => {
    const { fsm } = started();

    inHook(fsm, (visit) => void (fsm.reset(), request(visit)));

    expect(fsm.running).toBe(false);
  });

  it('start() begins in the initial state, without the data of the last life', () => {
    const fsm = createFSM({ initial: 'a' }).start('b', 1);

    inHook(fsm, () => fsm.reset().start());

    expect([fsm.state, fsm.dataIn('a')]).toEqual(['a', undefined]);
  });
});

it("begins in a restored snapshot's origin if start() follows in the same hook", () => {
  const definition = defineFSM({ initial: 'a', states: ['a', 'b', 'c'] });
  const other = definition.spawn().start('c', 2);
  other.stop();
  const machine = definition.spawn().start('b', 1);
  definition.on('b', { update: () => void (restore(machine, save(other)), machine.start()) });

  machine.update();

  expect(machine.dataIn('c')).toBe(2);
});

it("tells a paused child's own request from its machine's, also in a snapshot", () => {
  const build = () => {
    const parent = createFSM({ initial: 'level', states: ['level', 'menu', 'won'] });
    const child = createFSM({ initial: 'x', states: ['x', 'y'] });
    nest(parent, 'level', child);
    return { parent, child };
  };
  const { parent, child } = build();
  child.on('x', {
    update(visit) {
      push(parent, 'menu');
      child.go('y');
      jump(visit, stateOf(parent, 'won'));
    },
  });
  parent.update();
  const copy = build().parent;

  restore(copy, save(parent));

  expect(save(copy).details.stack[0].children[0].visit.details.waiting).toEqual([
    { state: 'y', own: false, reenter: false },
    { state: 'won', own: true, up: 1 },
  ]);
});

describe('after the limit on loops', () => {
  function looping(onError) {
    const { fsm } = recorded({ onError });
    return fsm.on('b', ({ go }) => void go('c')).on('c', ({ go }) => void go('b'));
  }

  it('onError can stop the machine', () => {
    const fsm = looping((_, machine) => machine.stop());

    fsm.go('b');

    expect(fsm.running).toBe(false);
  });

  it('an onError that loops again still ends', () => {
    const codes = [];
    const fsm = looping((error, machine) => void (codes.push(error.code), machine.reenter('b')));

    fsm.go('b');

    expect(codes).toEqual(['loop', 'loop']);
  });
});
