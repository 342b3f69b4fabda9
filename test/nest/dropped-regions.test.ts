import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createFSM, defineFSM } from 'enum-fsm';
import { childOf, nest } from 'enum-fsm/nest';
import { describe, expect, it } from 'vitest';
import { expectMisuse, flush, recorded } from '../recorder.js';

describe('an FSM whose region clear() has dropped', () => {
  function family() {
    const tools = recorded();
    const child = tools.record(createFSM({ initial: 'x' }));
    nest(tools.fsm, 'a', child);
    return { ...tools, child };
  }

  it('runs by itself if it never ran', () => {
    const { fsm, child, log } = family();

    fsm.clear();
    child.update();

    expect(log()).toBe('+x ~x');
  });

  it.each([
    { when: 'next tick', moveOn: (fsm) => fsm.update() },
    { when: 'next change', moveOn: (fsm) => fsm.go('b') },
  ])("exits at the parent's $when, and can then be started", ({ moveOn }) => {
    const { fsm, child, log, start } = family();
    start();

    fsm.clear();
    moveOn(fsm);
    child.update();
    child.start();

    expect(log()).toBe('-x +x');
  });

  it('takes its own children with it', () => {
    const { fsm, child } = family();
    const grandchild = createFSM({ initial: 'y' });
    nest(child, 'x', grandchild);

    fsm.clear();
    child.update(2);

    expect(grandchild.time).toBe(2);
  });

  it('can be nested elsewhere', () => {
    const { fsm, child } = family();
    const other = createFSM({ initial: 'o' });

    fsm.clear();
    nest(other, 'o', child);
    other.update(2);

    expect(child.time).toBe(2);
  });

  it('stays nested while it runs in the region that was dropped', () => {
    const { fsm, child, start } = family();
    start();

    fsm.clear();

    expectMisuse(() => child.update(), 'invalid-nesting', 'is nested');
  });

  it('stays nested if it has been nested again', () => {
    const { fsm, child } = family();

    fsm.clear();
    nest(fsm, 'b', child);
    fsm.go('b');
    fsm.update(2);

    expect(child.time).toBe(2);
    expectMisuse(() => child.update(), 'invalid-nesting', 'is nested');
  });
});

describe('a spawned child whose region was dropped', () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');

  it('is freed, however often that happens', async () => {
    const fsm = createFSM({ initial: 'a' });
    const children = [];
    const definition = defineFSM({ initial: 'x' }).on('x', {
      enter: ({ machine }) => void children.push(new WeakRef(machine)),
    });

    for (let round = 0; round < 20; round++) {
      nest(fsm, 'a', definition);
      fsm.update();
      fsm.clear();
    }
    fsm.update();
    await flush();
    collectGarbage();

    expect(children).toHaveLength(20);
    expect(children.filter((child) => child.deref())).toEqual([]);
    expect(fsm.running).toBe(true);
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
