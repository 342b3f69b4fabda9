import { createFSM, defineFSM, FSMError } from 'enum-fsm';
import { expect } from 'vitest';

/** Collects calls as `+a` for an enter hook, `~a` for an update hook and `-a` for an exit hook. */
export function recorder() {
  const calls = [];
  return {
    calls,
    /** The calls since the last look. */
    log: () => calls.splice(0).join(' '),
    /** A hook that records a word. */
    say: (word) => () => void calls.push(word),
    record: (fsm) =>
      fsm.on('*', {
        enter: ({ state }) => void calls.push(`+${state}`),
        update: ({ state }) => void calls.push(`~${state}`),
        exit: ({ state }) => void calls.push(`-${state}`),
      }),
    /** Records changes as `a>b`. */
    listen: (machine) => machine.onChange((to, from) => calls.push(`${from ?? ''}>${to ?? ''}`)),
  };
}

/** A recorded machine that will start in `a`. */
export function recorded(options = {}) {
  const tools = recorder();
  const fsm = tools.record(createFSM({ initial: 'a', ...options }));
  return {
    ...tools,
    fsm,
    /** A recorded definition, to nest. */
    child: (initial) => tools.record(defineFSM({ initial })),
    /** Starts the machine, and forgets what that recorded. */
    start: () => void (fsm.start(), tools.log()),
  };
}

/** A recorded machine that is in `a` already. */
export function started(options = {}) {
  const tools = recorded(options);
  tools.start();
  return tools;
}

/** An async hook that the test settles. */
export function gate() {
  const handle = { scope: undefined };
  const promise = new Promise((resolve, reject) => Object.assign(handle, { resolve, reject }));
  handle.hook = (scope) => ((handle.scope ??= scope), promise);
  handle.open = () => (handle.resolve(), flush());
  handle.fail = (error) => (handle.reject(error), flush());
  return handle;
}

/** Lets every promise that can settle do so. */
export const flush = () => new Promise((resolve) => setImmediate(resolve));

/** Whether `settled()`, asked now, has resolved since. */
export function watchSettled(fsm) {
  const status = { done: false };
  fsm.settled().then(() => (status.done = true));
  return status;
}

export const fails = (message) => () => {
  throw new Error(message);
};

export function ticks(machine, count, dt = 1) {
  for (let tick = 0; tick < count; tick++) machine.update(dt);
}

/** The current visit of a machine that has not started yet, from then on. */
export function visits(fsm) {
  const all = [];
  fsm.on('*', { enter: (visit) => void all.push(visit) });
  return all;
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

export function expectMisuse(action, code, message) {
  const error = thrownBy(action);
  expect(error).toBeInstanceOf(FSMError);
  expect(error.code).toBe(code);
  expect(error.message).toMatch(message);
}

/** The rejections that nobody handled while `action` ran. */
export async function unhandledDuring(action) {
  const reasons = [];
  const others = process.listeners('unhandledRejection');
  process
    .removeAllListeners('unhandledRejection')
    .on('unhandledRejection', (reason) => reasons.push(reason));
  try {
    await action();
    await flush();
  } finally {
    process.removeAllListeners('unhandledRejection');
    for (const listener of others) process.on('unhandledRejection', listener);
  }
  return reasons;
}
