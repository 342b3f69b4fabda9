import { createFSM } from 'enum-fsm';
import { rules, send } from 'enum-fsm/rules';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { flush, unhandledDuring } from '../recorder.js';
import { operations } from './dice.js';
import { Model } from './model.js';

const STATES = ['a', 'b', 'c', 'd'];
const CALLS_PER_RUN = 50;
const state = fc.constantFrom(...STATES);
const states = fc.uniqueArray(state, { minLength: 1 });
const event = fc.constantFrom('x', 'y');
const small = fc.nat(7);
// Quarters add up exactly, so the model needs no tolerance.
const time = small.map((quarters) => quarters / 4);

/** What can be done from outside, and from inside every hook, guard and listener. */
const action = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.tuple(
      fc.constantFrom('go', 'go', 'reenter', 'ownGo', 'ownGo', 'oldGo'),
      state,
      small,
    ),
  },
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom('send', 'ownSend'), event, small) },
  {
    weight: 3,
    arbitrary: fc.tuple(
      fc.constantFrom('disable', 'enable', 'enable', 'can', 'start'),
      state,
      small,
    ),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(fc.constantFrom('stop', 'start', 'start', 'settled', 'settled')),
  },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('bind', 'bind', 'off', 'update'), state) },
);
const script = (...endings) =>
  fc.record({
    actions: fc.array(action, { maxLength: 2 }),
    endings: fc.array(fc.constantFrom(...endings), { minLength: 1, maxLength: 3 }),
  });
const hook = script('return', 'return', 'return', 'throw', 'promise');
const plain = script('return', 'return', 'throw');
const guard = script('true', 'true', 'return', 'return', 'throw');
const from = fc.oneof(states, states, fc.constant('*'), fc.record({ except: states }));
const target = fc.oneof(state, state, hook);
const options = fc.record({ if: guard, reenter: fc.boolean() }, { requiredKeys: [] });
const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const program = fc.record({
  edges: sometimes(
    fc.record(
      Object.fromEntries(
        STATES.map((name) => [name, fc.oneof(states, states, states, fc.constant([]))]),
      ),
    ),
  ),
  onError: sometimes(plain),
  onAbort: sometimes(script('return')),
  listeners: fc.array(plain, { maxLength: 2 }),
  hooks: fc.array(fc.tuple(states, fc.constantFrom('enter', 'update', 'exit'), hook), {
    maxLength: 6,
  }),
  rules: fc.array(
    fc.oneof(
      fc.tuple(fc.constant('when'), from, guard, state),
      fc.tuple(
        fc.constant('after'),
        from,
        fc.oneof(time, fc.record({ drawn: time, script: plain })),
        target,
        options,
      ),
      fc.tuple(fc.constant('onEvent'), from, event, target, options),
    ),
    { maxLength: 7 },
  ),
  calls: fc.array(
    fc.oneof(
      action,
      action,
      fc.tuple(fc.constant('tick'), time),
      fc.tuple(
        fc.constant('settle'),
        fc.constantFrom('resolve', 'resolve', 'Error', 'AbortError'),
        small,
      ),
    ),
    { minLength: CALLS_PER_RUN, maxLength: CALLS_PER_RUN },
  ),
});

const library = (settings) => {
  const fsm = createFSM(settings);
  return { fsm, table: rules(fsm), send };
};
const model = (settings) => {
  const fsm = new Model(settings);
  return { fsm, table: fsm, send: fsm.send.bind(fsm) };
};

const nameOf = (error) =>
  error.errors?.map(nameOf).join('+') ??
  (typeof error.code === 'string' ? error.code : error.message);

/** Runs a program, and returns all that it could observe. */
async function observe(make, { edges, onError, onAbort, listeners, hooks, rules: lines, calls }) {
  const log = [];
  const late = [];
  const seen = [];
  const promises = [];
  let fuel = 0;
  let count = 0;

  const look = (it) =>
    it?.signal
      ? [
          it.state,
          it.from,
          it.to,
          it.data,
          it.time,
          it.dt,
          it.signal.aborted,
          it.to ? '' : it.from && it.entering,
        ]
      : [it];
  const status = () => [fsm.state, fsm.previous, fsm.pending, fsm.time, fsm.running];
  const act = ([name, subject, number], own) =>
    (
      ({
        ownGo: () => own?.go(subject, number),
        oldGo: () => seen.at(-1 - number)?.go(subject),
        send: () => driver.send(fsm, subject, number),
        ownSend: () => own && driver.send(own, subject, number),
        settled: () =>
          void fsm.settled().then(
            () => late.push('settled'),
            (error) => late.push(`rejected ${nameOf(error)}`),
          ),
        bind: () =>
          void fsm.on([subject], {
            enter: () => log.push('bound'),
            update: () => log.push('bound'),
          }),
        off: () => void fsm.off(subject),
        update: () => fsm.update(1),
        tick: () => fsm.update(subject),
      })[name] ?? (() => fsm[name](subject, number) === true)
    )();

  const callback = ({ actions, endings }, isVisit = true) => {
    const id = count++;
    let turn = 0;
    return (first, second) => {
      const own = isVisit ? first : undefined;
      log.push(
        [
          id,
          first instanceof Error || first?.code ? nameOf(first) : look(first),
          second === fsm || second,
          status(),
        ].join(),
      );
      if (own && !seen.includes(own)) {
        seen.push(own);
        if (onAbort) own.signal.addEventListener('abort', () => guarded(() => aborted()));
      }
      for (const next of actions) if (fuel-- > 0) log.push(act(next, own));
      const ending = endings[turn++ % endings.length];
      if (ending === 'throw') throw new Error(`thrown ${id}.${turn}`);
      if (ending !== 'promise') return ending === 'true';
      return new Promise((resolve, reject) => promises.push({ resolve, reject }));
    };
  };
  const guarded = (run) => {
    try {
      log.push(run());
    } catch (error) {
      log.push(`threw ${nameOf(error)}`);
    }
  };

  const aborted = onAbort && callback(onAbort, false);
  const driver = make({ initial: 'a', onError: onError && callback(onError, false) });
  const { fsm, table } = driver;
  if (edges) fsm.allow(edges);
  for (const listener of listeners) fsm.onChange(callback(listener, false));
  for (const [on, moment, body] of hooks)
    fsm.on(on, { [moment]: callback(body, moment !== 'exit') });
  for (const [kind, source, cause, to, settings = {}] of lines) {
    const draw = cause.script && callback(cause.script);
    const trigger =
      kind === 'when' ? callback(cause) : draw ? (visit) => (draw(visit), cause.drawn) : cause;
    table[kind](source, trigger, to.actions ? callback(to) : to, {
      ...settings,
      if: settings.if && callback(settings.if),
    });
  }

  const unhandled = await unhandledDuring(async () => {
    for (const [index, call] of calls.entries()) {
      fuel = 12;
      if (call[0] === 'settle') {
        const [promise] = promises.splice(call[2] % promises.length, 1);
        if (call[1] === 'resolve') promise?.resolve();
        else promise?.reject(Object.assign(new Error(`rejected ${index}`), { name: call[1] }));
      } else {
        guarded(() => act(call));
      }
      await flush();
      log.push(status().join(), ...late.splice(0));
    }
  });
  return [...log, ...unhandled.map(nameOf)];
}

it('behaves as its reference model does', { timeout: 3_600_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(program, async (generated) => {
      expect(await observe(library, generated)).toEqual(await observe(model, generated));
    }),
    { seed: 1, numRuns: operations(20_000) / CALLS_PER_RUN },
  );
});
