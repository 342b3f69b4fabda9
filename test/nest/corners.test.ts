import { createFSM } from 'enum-fsm';
import { childOf, nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { pop, push } from 'enum-fsm/stack';
import { describe, expect, it } from 'vitest';
import { expectMisuse, recorded, started } from '../recorder.js';

describe('an FSM that is the child of two parents', () => {
  function shared() {
    const child = createFSM({ initial: 'x' });
    const first = createFSM({ initial: 'a' });
    const second = createFSM({ initial: 'b' });
    nest(first, 'a', child);
    nest(second, 'b', child);
    return { child, first, second };
  }

  it('is left alone by a restore of the one that it does not run in', () => {
    const { child, first, second } = shared();
    const idle = save(first);
    second.update(2);

    restore(first, idle);

    expect(child).toMatchObject({ running: true, time: 2 });
  });

  it('stays nested in the one when the other is cleared', () => {
    const { child, first, second } = shared();
    first.start().stop();
    second.start().stop();

    first.clear();
    restore(first, save(createFSM({ initial: 'a' })));

    expectMisuse(() => child.start(), 'invalid-nesting', 'is nested');
  });

  it('keeps the root that it runs under when the other is nested', () => {
    const { child, first, second } = shared();
    second.start();

    nest(createFSM({ initial: 'top' }), 'top', first);
    second.update(2);

    expect(child.time).toBe(2);
  });
});

describe('a child that has been stopped', () => {
  it('does not exit again when its region is dropped', () => {
    const { fsm, child, log } = recorded();
    const stopped = child('x');
    nest(fsm, 'a', stopped);
    nest(fsm, 'a', child('y'));
    childOf(fsm.start(), stopped).stop();
    log();

    fsm.clear();
    fsm.update();

    expect(log()).toBe('-y');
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

describe('the keys of exits', () => {
  it('are strings, even if they look like numbers, where all the states are', () => {
    const fsm = createFSM({ initial: 'a' });
    const child = createFSM({ initial: 'x' });
    nest(fsm, 'a', child, { exits: { 7: 'b' } });
    fsm.start();

    child.go('7');

    expect(fsm.state).toBe('b');
  });
});
