import { precondition } from 'enum-fsm/async';
import { gate, started } from '../recorder.js';

/** A check that the test answers. */
export function slowCheck() {
  const check = gate();
  const answer = (value) => {
    check.resolve(value);
    return check.open();
  };
  return Object.assign(check, { answer });
}

/** A recorded machine in `a`, whose edge to `b` has a slow check. */
export function checked(options) {
  const tools = started(options);
  const check = slowCheck();
  precondition(tools.fsm, 'a', 'b', check.hook);
  return { ...tools, check };
}

/** What a promise has come to so far: `value`, `error` or neither. */
export function watch(promise) {
  const status = {};
  promise.then(
    (value) => (status.value = value),
    (error) => (status.error = error),
  );
  return status;
}
