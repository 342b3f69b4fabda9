import { describe, expect, it } from 'vitest';
import { compile, errorsOf } from '../compiler.js';

const SETUP = `
import { createFSM } from 'enum-fsm';
import { attempt } from 'enum-fsm/async';
import { rules, send } from 'enum-fsm/rules';
import { push } from 'enum-fsm/stack';
interface Types {
  data: { ready: { url: string } };
  events: { done: { url: string }; fail: Error; retry: void };
}
const fsm = createFSM<'idle' | 'loading' | 'ready', Types>()
  .allow({ idle: ['loading'], loading: ['idle', 'ready'], ready: [] });`;

const TYPOS = [
  { call: "fsm.go('redy');", choices: ['idle', 'loading', 'ready'] },
  { call: "fsm.reenter('redy', { url: '' });", choices: ['idle', 'loading', 'ready'] },
  { call: "push(fsm, 'redy');", choices: ['idle', 'loading', 'ready'] },
  { call: "fsm.on('loading', ({ go }) => go('redy'));", choices: ['idle', 'ready'] },
  { call: "fsm.on('idle', ({ go }) => go('redy'));", choices: ['loading'] },
  { call: "attempt(fsm, 'redy');", choices: ['idle', 'loading', 'ready'] },
  { call: "fsm.on('loading', (visit) => attempt(visit, 'redy'));", choices: ['idle', 'ready'] },
  { call: "send(fsm, 'don', { url: '' });", choices: ['done', 'fail', 'retry'] },
];
const MISFITS = [
  "rules(fsm).onEvent('loading', 'fail', 'ready');",
  "rules(fsm).onEvent('*', 'retry', 'ready');",
];

const errors = errorsOf(
  compile({ sample: [SETUP, ...TYPOS.map(({ call }) => call), ...MISFITS].join('\n') }),
);

/** The type that the error on this line asks for. */
function wantedBy(call) {
  const { message } = errors.find(({ line }) => line === call);
  return /is not assignable to parameter of type '(.*)'\.$/m.exec(message)[1];
}

describe("the compiler's message", () => {
  it.each(TYPOS)('lists the choices and nothing else for $call', ({ call, choices }) => {
    const listed = wantedBy(call).split(' | ').sort();

    expect(listed).toEqual(choices.map((choice) => `"${choice}"`));
    expect(errors.find(({ line }) => line === call).message).not.toContain('overload');
  });

  it.each(MISFITS)('blames the payload in %s', (call) => {
    const wanted = wantedBy(call);

    expect(wanted).toBe(`"ready" & { "the event's payload does not fit": { url: string; }; }`);
  });
});
