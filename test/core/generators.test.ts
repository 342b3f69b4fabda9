import { createFSM, defineFSM } from 'enum-fsm';
import { onTransition, precondition } from 'enum-fsm/async';
import { bind } from 'enum-fsm/bind';
import { loadChart, parseTable } from 'enum-fsm/chart';
import { delegate } from 'enum-fsm/delegate';
import { nest, onTreeChange } from 'enum-fsm/nest';
import { rules, weighted } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { onPause, onResume } from 'enum-fsm/stack';
import { toStore } from 'enum-fsm/store';
import { strategies } from 'enum-fsm/strategy';
import { wait } from 'enum-fsm/timing';
import { describe, expect, it } from 'vitest';
import { expectMisuse, recorded, started, visits } from '../recorder.js';

const fine = () => 1;

/** Each gives `hook` to one place that takes a function. */
const PLACES = {
  enter: (fsm, hook) => fsm.on('a', hook),
  update: (fsm, hook) => fsm.on('a', { update: hook }),
  exit: (fsm, hook) => fsm.on('a', fine, fine, hook),
  onChange: (fsm, hook) => fsm.onChange(hook),
  onError: (fsm, hook) => defineFSM({ onError: hook }),
  'the guard of when': (fsm, hook) => rules(fsm).when('a', hook, 'b'),
  'the delay of after': (fsm, hook) => rules(fsm).after('a', hook, 'b'),
  'the callback of after': (fsm, hook) => rules(fsm).after('a', 1, hook),
  'the callback of onEvent': (fsm, hook) => rules(fsm).onEvent('a', 'hit', hook),
  'the option if': (fsm, hook) => rules(fsm).onEvent('a', 'hit', 'b', { if: hook }),
  'a weight': (fsm, hook) => rules(fsm).after('a', 1, weighted({ b: hook })),
  'the random of weighted': (fsm, hook) => rules(fsm).after('a', 1, weighted({ b: 1 }, hook)),
  onPause: (fsm, hook) => onPause(fsm, 'a', hook),
  onResume: (fsm, hook) => onResume(fsm, 'a', hook),
  'the entry of nest': (fsm, hook) => nest(fsm, 'a', defineFSM({ initial: 'x' }), { entry: hook }),
  onTreeChange: (fsm, hook) => onTreeChange(fsm, hook),
  'a score': (fsm, hook) => strategies(fsm, { a: hook }),
  feedback: (fsm, hook) => strategies(fsm, { a: { score: fine, feedback: hook } }),
  'the progress of wait': (fsm, hook) => {
    const all = visits(fsm);
    fsm.start();
    wait(all[0], 1, hook);
  },
  "a store's listener": (fsm, hook) => toStore(fsm).subscribe(hook),
  onTransition: (fsm, hook) => onTransition(fsm, 'a', 'b', hook),
  precondition: (fsm, hook) => precondition(fsm, 'a', 'b', hook),
  'a bound method': (fsm, hook) => bind(fsm, { a_enter: hook }),
  "a delegate's method": (fsm, hook) => bind(fsm, { a_draw: hook }, [delegate('draw')]),
  'a delegate': (fsm, hook) => delegate('draw').on(fsm, 'a', hook),
  "a chart's action": (fsm, Act) =>
    loadChart(fsm, parseTable('[a]\nenter = Act'), { actions: { Act } }),
  "a chart's input": (fsm, Sees) =>
    loadChart(fsm, parseTable('[a]\nSees > b\n[b]'), { inputs: { Sees } }),
  do: (fsm, hook) => sequence(fsm, 'a').do(hook),
  'a duration': (fsm, hook) => sequence(fsm, 'a').wait(hook),
  over: (fsm, hook) => sequence(fsm, 'a').over(1, hook),
  until: (fsm, hook) => sequence(fsm, 'a').until(hook),
  'a count': (fsm, hook) => sequence(fsm, 'a').repeat(hook, fine),
  'a body': (fsm, hook) => sequence(fsm, 'a').repeat(1, hook),
  while: (fsm, hook) => sequence(fsm, 'a').while(hook, fine),
  if: (fsm, hook) => sequence(fsm, 'a').if(hook, fine),
  otherwise: (fsm, hook) => sequence(fsm, 'a').if(fine, fine, hook),
  'a payload': (fsm, hook) => sequence(fsm, 'a').go('b', hook),
};

describe('a generator', () => {
  it.each(Object.keys(PLACES))('is refused as %s', (place) => {
    const fsm = createFSM({ initial: 'a' });

    expectMisuse(() => PLACES[place](fsm, function* () {}), 'invalid-hook', 'enum-fsm/sequence');
  });

  it.each([
    ['async', async function* () {}],
    ['bound', function* () {}.bind(undefined)],
  ])('is refused if it is %s', (_, hook) => {
    const { fsm } = recorded();

    expectMisuse(() => fsm.on('a', hook), 'invalid-hook', 'is a generator');
  });

  it('is named by bind, which then binds no other method', () => {
    const { fsm, log, say } = started();
    const methods = { a_update: say('bound'), *a_enter() {} };

    expectMisuse(() => bind(fsm, methods), 'invalid-hook', 'the method "a_enter" is a generator');
    fsm.update();

    expect(log()).toBe('~a');
  });
});
