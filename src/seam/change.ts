import { arrive, depart } from '../core/change.js';
import type { Machine } from '../core/machine.js';
import { Phase } from '../core/phases.js';
import { recordsOf } from '../core/records.js';
import type { Visit } from '../core/visit.js';
import { Topic, isObserved, tell, type Cause } from './news.js';

/** The first half of a change: ends a visit and its parts, and runs its exit hooks. */
export function leave(visit: Visit, next: Visit | undefined): void {
  if (visit.phase === Phase.Ended) return;
  visit.end();
  for (let part = visit.records?.firstPart; part !== undefined; part = part.next) part.end();
  depart(visit, next);
}

/** The second half of a change: arrives, at once or when the async exits are over. */
export function land(machine: Machine, next: Visit | undefined, cause: Cause): void {
  if (machine.root.backlog === undefined && !isObserved(machine)) arrive(machine, next);
  else landAndTell(machine, next, cause);
}

function landAndTell(machine: Machine, next: Visit | undefined, cause: Cause): void {
  const willWait = !!next && !!machine.root.backlog?.exits.length;
  if (next && (willWait || isObserved(machine))) recordsOf(next).cause = cause;
  if (!next) tell({ topic: Topic.Changing, machine, cause, from: machine.state });
  arrive(machine, next);
  if (willWait) tell({ topic: Topic.Held, machine, cause });
}
