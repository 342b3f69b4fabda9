import { createFSM, defineFSM, during } from 'enum-fsm';
import { reached } from 'enum-fsm/async';
import { loadChart, parseChart, parseTable } from 'enum-fsm/chart';
import { delegate } from 'enum-fsm/delegate';
import { trace } from 'enum-fsm/inspect';
import { nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { restore, save } from 'enum-fsm/save';
import { toStore } from 'enum-fsm/store';
import { strategies } from 'enum-fsm/strategy';
import { realtime } from 'enum-fsm/timing';
import { describe, expect, it, vi } from 'vitest';
import { expectMisuse, started } from '../recorder.js';

describe('what would be ignored is an error', () => {
  it('a function that an enter hook returns, alone or among others', () => {
    for (const fsm of [createFSM({ initial: 'a' }), started().fsm]) {
      fsm.on('b', () => () => undefined);

      expectMisuse(() => fsm.go('b'), 'invalid-hook', /enter hook of "b".*during.*braces/);
    }
  });

  it('but not one that another hook, or the function of during, returns', () => {
    const { fsm } = started();
    const cleanUp = vi.fn();
    during(fsm.on('a', { update: () => vi.fn(), exit: () => vi.fn() }), 'a', () => cleanUp);

    fsm.update();
    fsm.go('b');

    expect(cleanUp).toHaveBeenCalledOnce();
  });

  it('a hook after an object of hooks', () => {
    const { fsm, log } = started();

    expectMisuse(
      () => fsm.on('b', { enter: () => log() }, vi.fn()),
      'invalid-hook',
      'Put it in the object',
    );
    expect(fsm.states).toEqual(['a']);
  });

  it('the event "*" in a rule', () => {
    expectMisuse(
      () => rules(createFSM()).onEvent('a', '*', 'b'),
      'invalid-argument',
      'no wildcard',
    );
  });
});

it.each(
  Object.entries({
    createFSM: () => createFSM(null),
    defineFSM: () => defineFSM(null),
    realtime: (fsm) => realtime(fsm, null),
    trace: (fsm) => trace(fsm, null),
    toStore: (fsm) => toStore(fsm, null),
    reached: (fsm) => reached(fsm, 'a', null),
    nest: (fsm) => nest(fsm, 'a', createFSM({ initial: 'x' }), null),
    strategies: (fsm) => strategies(fsm, {}, null),
    'the table of strategies': (fsm) => strategies(fsm, null),
    delegate: () => delegate('draw', null),
    when: (fsm) => rules(fsm).when('a', () => true, 'b', null),
    after: (fsm) => rules(fsm).after('a', 1, 'b', null),
    restore: (fsm) => restore(fsm, save(fsm), null),
    parseTable: () => parseTable('[a]', null),
    parseChart: () => parseChart('{}', null),
    loadChart: (fsm) => loadChart(fsm, parseTable('[a]'), null),
  }),
)('refuses null for the options of %s', (_, call) => {
  expectMisuse(
    () => call(createFSM({ initial: 'a' })),
    'invalid-argument',
    'is null. Use an object',
  );
});
