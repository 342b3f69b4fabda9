import { holdOf, type Job } from '../core/backlog.js';
import { isAsleep, wake } from '../core/lifecycle.js';
import type { Machine } from '../core/machine.js';
import { Phase } from '../core/phase.js';
import { request } from '../core/step.js';
import type { Visit } from '../core/visit.js';

/** Requests a step for an extra's own call. It starts a machine that is asleep, as `go` does. */
export function act(machine: Machine, job: Job): boolean {
  if (!isAsleep(machine)) return request(machine, job);
  machine.graph.initialNode(); // With nowhere to start, the error is the caller's.
  return request(machine, wakeFor, machine, job);
}

function wakeFor(machine: Machine, job: Job): unknown {
  if (isAsleep(machine)) wake(machine);
  return holdOf(machine) ? request(machine, job) : job();
}

/** Adds to the rest of a step that an async exit has interrupted. Says whether one has. */
export function postpone(machine: Machine, rest: () => void): boolean {
  const hold = holdOf(machine);
  if (!hold) return false;
  const { resume } = hold;
  hold.resume = () => {
    resume();
    if (!postpone(machine, rest)) rest();
  };
  return true;
}

/** Inside a step: skips the rest of a visit's tick, in favour of the request that follows. */
export function yieldTick(visit: Visit): void {
  if (visit.phase === Phase.Live && request(visit.machine, goOn, visit))
    visit.phase = Phase.Yielding;
}

function goOn(visit: Visit): void {
  if (visit.phase === Phase.Yielding) visit.phase = Phase.Live;
}
