// What any visit may have: unfinished hooks, a carry, and changes that are still to be made.
import { NONE, recalled, startedChildrenOf } from '../../nest/internal.js';
import {
  GO,
  commit,
  hasEnded,
  holdOf,
  partsOf,
  queuedChangeOf,
  workOf,
  type Cause,
  type Visit,
} from '../../seam/index.js';
import { defer, deferred, isPaused, type Deferred } from '../../stack/internal.js';
import { carries } from '../../targets/internal.js';
import { amount, flag, is, list, or } from '../checks.js';
import type { VisitDetails } from '../format.js';
import type { Keeper } from '../keeper.js';
import {
  captureChange,
  captureRoute,
  checkChange,
  checkRoute,
  rebuildChange,
  rebuildRoute,
} from './changes.js';

/** What waits for a paused visit to resume, and what the visit's own `go` has put in the queue. */
export function changesOf(visit: Visit): readonly Deferred[] {
  const changes = deferred.get(visit) ?? NONE;
  const queued = queuedChangeOf(visit);
  return queued ? [...changes, { ...queued, isOwn: true }] : changes;
}

/** Whether deep history has yet to bring back one of the visit's children. */
function isRecalling(visit: Visit): boolean {
  return !!recalled.get(visit) && startedChildrenOf(visit).includes(undefined);
}

const owed = is(
  '"enter" or "resume", in a running machine',
  (hooks, { isRunning }) => isRunning && (hooks === 'enter' || hooks === 'resume'),
);

export const engine: Keeper = {
  visit: {
    capture(visit, writer) {
      const isArriving = holdOf(visit.machine)?.next === visit;
      const isEntering = visit.entering && !hasEnded(visit);
      const carry = carries.get(visit) ?? 0;
      // What was asked of the last visit of a stopped machine will never be made.
      const changes = writer.visits.includes(visit) ? changesOf(visit) : NONE;
      const way = isRecalling(visit) ? { recalling: true } : captureRoute(visit, writer);
      if (!isArriving && !isEntering && !carry && !changes.length && !way) return undefined;

      const waiting = changes.map((change) => captureChange(visit, change, writer));
      const details: Partial<VisitDetails> = { owed: [], carry, waiting, ...way };
      if (isEntering) {
        details.owed?.push('enter');
        details.unfinished = partsOf(visit.node.enter).flatMap((hook, position) =>
          workOf(visit).some((work) => work.hook === hook && work.role === 'enter') ? position : [],
        );
      }
      if (isArriving) details.owed?.push(isPaused(visit) ? 'resume' : 'enter');
      return details;
    },
    checks: {
      owed: list(owed),
      carry: amount,
      waiting: list(checkChange),
      unfinished: or(undefined, list(amount)),
      route: or(undefined, checkRoute),
      recalling: or(undefined, flag),
    },
    rebuild(visit, { carry, waiting, route, recalling }) {
      if (carry) carries.set(visit, carry);
      if (hasEnded(visit)) return;
      rebuildRoute(visit, route);
      if (recalling) recalled.set(visit, true);
      for (const saved of waiting) {
        const next = rebuildChange(visit, saved);
        const cause: Cause = next.node === visit.node ? { kind: 'reenter', reenter: true } : GO;
        if (isPaused(visit)) defer(visit, { next, cause, isOwn: saved.own });
        else if (saved.own) commit(visit, next, cause);
      }
    },
  },
};
