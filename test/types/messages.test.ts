import { describe, expect, it } from 'vitest';
import { compile, errorsOf } from '../compiler.js';
import { KINDS } from './shapes.js';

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
  .allow({ idle: ['loading'], loading: ['idle', 'ready'], ready: [] });
const shared = fsm.allow({ '*': ['ready'], idle: ['loading', 'idle'], loading: ['idle'], ready: [] });`;

const TYPOS = [
  { call: "fsm.go('redy');", choices: ['idle', 'loading', 'ready'] },
  { call: "fsm.reenter('redy', { url: '' });", choices: ['idle', 'loading', 'ready'] },
  { call: "push(fsm, 'redy');", choices: ['idle', 'loading', 'ready'] },
  { call: "fsm.on('loading', ({ go }) => go('redy'));", choices: ['idle', 'ready'] },
  { call: "fsm.on('idle', ({ go }) => go('redy'));", choices: ['loading'] },
  { call: "fsm.on('*', ({ go }) => go('redy'));", choices: ['idle', 'loading'] },
  { call: "shared.on('idle', ({ go }) => go('redy'));", choices: ['idle', 'loading', 'ready'] },
  { call: "attempt(fsm, 'redy');", choices: ['idle', 'loading', 'ready'] },
  { call: "fsm.on('loading', (visit) => attempt(visit, 'redy'));", choices: ['idle', 'ready'] },
  { call: "send(fsm, 'don', { url: '' });", choices: ['done', 'fail', 'retry'] },
];
const MISFITS = [
  "rules(fsm).onEvent('loading', 'fail', 'ready');",
  "rules(fsm).onEvent('*', 'retry', 'ready');",
  "rules(fsm).onEvent('loading', 'fail', 'ready', { if: ({ time }) => time > 1 });",
];

const WITH_OPTIONS = [
  "rules(fsm).when('idle', () => true, 'laoding', { label: 'load' });",
  "rules(fsm).after('loading', 1, 'ready', { reenter: true });",
  "rules(fsm).after('loading', 1, 'idle', { lable: 'give up' });",
];

const withoutRowForDead = ({ declare, spell }) => `
import { createFSM } from 'enum-fsm';
${declare(['Idle', 'Run', 'Dead'])}
createFSM<State>().onEach({ [${spell('Idle')}]: {}, [${spell('Run')}]: { update() {} } });`;

const errors = errorsOf(
  compile({
    sample: [SETUP, ...TYPOS.map(({ call }) => call), ...MISFITS, ...WITH_OPTIONS].join('\n'),
    ...Object.fromEntries(KINDS.map((kind) => [kind.name, withoutRowForDead(kind)])),
  }),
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

  it.each(KINDS)('names the state that onEach has no row for, in a $name', ({ name }) => {
    const { message } = errors.find(({ file }) => file === `${name}.ts`);

    expect(message).toContain(
      `Property '${name === 'union' ? 'Dead' : '[State.Dead]'}' is missing`,
    );
  });

  it.each(WITH_OPTIONS)('leaves out the form with data for %s', (call) => {
    const { message } = errors.find(({ line }) => line === call);

    expect(message).not.toContain('overload');
  });

  it.each(MISFITS)('blames the payload in %s', (call) => {
    const wanted = wantedBy(call);

    expect(wanted).toBe(`"ready" & { "the event's payload does not fit": { url: string; }; }`);
  });
});
