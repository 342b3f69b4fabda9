// Wide and deep trees, whose cost should be in proportion to their size.
import assert from 'node:assert/strict';
import { createFSM, defineFSM, type Definition, type FSM } from 'enum-fsm';
import { loadChart, type Chart } from 'enum-fsm/chart';
import { check, toMermaid } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { rules, send } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { DT } from '../harness.js';
import type { Scenario } from './plan.js';

/** Every state has a child, and an event that leads into the next state's child. */
export const ringOfPaths: Scenario = (size) => {
  const states: Chart['states'] = {};
  for (let index = 0; index < size; index++) {
    states[`s${index}`] = {
      rules: [{ event: 'next', to: `s${(index + 1) % size}/y` }],
      children: [{ initial: 'x', states: { x: {}, y: {} } }],
    };
  }
  const fsm = createFSM<string>();
  loadChart(fsm, { version: 1, initial: 's0', states });
  fsm.start();
  return () => {
    for (let count = 0; count < size; count++) assert(send(fsm, 'next'));
  };
};

interface Counted {
  context: { calls: number };
}

function countCall({ context }: Counted): void {
  context.calls++;
}

/** One state with many regions, each of a definition of its own, whose hooks count their calls. */
function withRegions(size: number): FSM<'all', Counted> {
  const fsm = createFSM<'all', Counted>({ initial: 'all', context: { calls: 0 } });
  for (let count = 0; count < size; count++) {
    const region = defineFSM<'a' | 'b', Counted>({ initial: 'a' });
    region.on('a', { enter: countCall, update: countCall, exit: countCall });
    rules(region).onEvent('a', 'next', 'b');
    nest(fsm, 'all', region);
  }
  return fsm;
}

/** A step that must run one hook in every region of a machine that has ticked. */
function inEveryRegion(step: (fsm: FSM<'all', Counted>) => unknown): Scenario {
  return (size) => {
    const fsm = withRegions(size);
    fsm.update(DT);
    fsm.context.calls = 0;
    return () => {
      step(fsm);
      assert.equal(fsm.context.calls, size);
    };
  };
}

export const regionsSetUp: Scenario = (size) => () => withRegions(size);

export const regionsStart: Scenario = (size) => {
  const fsm = withRegions(size);
  return () => {
    assert.equal(fsm.start().context.calls, size);
  };
};

export const regionsTick = inEveryRegion((fsm) => {
  fsm.update(DT);
});
export const regionsEvent = inEveryRegion((fsm) => send(fsm, 'next'));
export const regionsStop = inEveryRegion((fsm) => {
  fsm.stop();
});

export const regionsSave: Scenario = (size) => {
  const fsm = withRegions(size).start();
  return () => save(fsm);
};

export const regionsRestore: Scenario = (size) => {
  const snapshot = save(withRegions(size).start());
  const copy = withRegions(size);
  return () => {
    restore(copy, snapshot);
    assert(copy.running);
  };
};

/** Each level has two states that lead to each other, and the next level under the first. */
function nested(depth: number): Definition<'a' | 'b'> {
  const level = defineFSM<'a' | 'b'>({ initial: 'a' });
  rules(level).after('a', 1, 'b').after('b', 1, 'a');
  if (depth > 1) nest(level, 'a', nested(depth - 1));
  return level;
}

export const depthCheck: Scenario = (depth) => {
  const top = nested(depth);
  return () => {
    assert.deepEqual(check(top).findings, []);
  };
};

export const depthMermaid: Scenario = (depth) => {
  const top = nested(depth);
  return () => toMermaid(top);
};
