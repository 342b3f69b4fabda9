import {
  extend,
  land,
  leave,
  recordsOf,
  type Cause,
  type Machine,
  type Visit,
} from '../seam/index.js';
import { resume } from './pause.js';

declare module '../core/records.js' {
  interface MachineRecords {
    /** The paused visits, bottom first. */
    stack?: Visit[];
  }
}

/** A machine's paused visits. From here on, the changes of its graph take them into account. */
export function openStack(machine: Machine): Visit[] {
  extend(machine.graph).route = route;
  return (recordsOf(machine).stack ??= []);
}

/** Exits paused visits, top first, until `depth` are left. */
export function leaveDownTo(stack: Visit[], depth: number, next: Visit | undefined): void {
  while (stack.length > depth) {
    leave(stack.at(-1) as Visit, next);
    stack.pop();
  }
}

function route(visit: Visit, fresh: Visit | undefined, cause: Cause): void {
  const { machine } = visit;
  const stack = machine.records?.stack ?? [];
  const clearsAll = !fresh || cause.wildcard;
  const paused = clearsAll ? undefined : stack.find(({ node }) => node === fresh.node);
  const next = paused ?? fresh;

  leave(visit, next);
  if (clearsAll) leaveDownTo(stack, 0, next);
  if (paused) {
    leaveDownTo(stack, stack.indexOf(paused) + 1, next);
    // It stays on the stack until the arrival, where a stop during an async exit will find it.
    recordsOf(paused).welcome = () => {
      stack.pop();
      resume(paused);
    };
  }
  land(machine, next, cause);
}
