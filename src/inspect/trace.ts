import type { Rule } from '../rules/book.js';
import {
  Phase,
  Topic,
  machineOf,
  observe,
  quote,
  recordsOf,
  type Cause,
  type Machine,
  type News,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { obstacles } from './obstacles.js';

/** One line of a trace. */
export interface TraceEntry {
  /** Counts from 0, and goes on counting as old entries are dropped. */
  readonly index: number;
  /** The tree's time since the trace began. */
  readonly time: number;
  /** A change, a request that was refused, or an event that no rule took. */
  readonly kind: 'change' | 'refused' | 'unhandled';
  /** The states that the machine concerned is nested in, below the one being traced. */
  readonly path: readonly StateId[];
  /** `undefined` at a start. */
  readonly from: StateId | undefined;
  /** `undefined` at a stop, and where nothing was asked for by name. */
  readonly to: StateId | undefined;
  /** What made the change, or asked for it. */
  readonly cause: Cause['kind'];
  /** The label of the rule. */
  readonly label: string | undefined;
  /** The event's name. */
  readonly event: string | number | undefined;
  /** Why it was refused or not taken, in words. */
  readonly reason: string | undefined;
}

/** A log that is being kept. */
export interface Trace {
  /** Oldest first. It is always the same array, and grows up to the limit. */
  readonly entries: readonly TraceEntry[];
  /** Ends the trace. The entries stay. */
  readonly stop: () => void;
}

/** Logs what a machine and its children do, and what they refuse. Keeps the last `limit` (100). */
export function trace<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  { limit = 100 }: { limit?: number } = {},
): Trace {
  const self = machineOf(machine);
  if (!(limit >= 1))
    throw self.graph.error('invalid-argument', `limit is ${quote(limit)}. Use 1 or more.`);
  const stopwatch = (recordsOf(self.root).stopwatch ??= { time: 0 });
  const start = stopwatch.time;
  const entries: TraceEntry[] = [];
  let index = 0;

  const stop = observe(self, (news) => {
    if (news.topic === Topic.Held) return;
    const { machine: source, cause, to } = news;
    const isChange = news.topic === Topic.Changing;
    entries.push({
      index: index++,
      time: stopwatch.time - start,
      kind: isChange ? 'change' : cause.kind === 'event' ? 'unhandled' : 'refused',
      path: pathTo(source, self),
      from: isChange ? news.from : (news.visit ?? source.visit)?.state,
      to,
      cause: cause.kind,
      label: labelOf(cause, to),
      event: cause.event,
      reason: isChange ? undefined : reasonFor(news),
    });
    if (entries.length > limit) entries.shift();
  });
  return { entries, stop };
}

/** A rule with several outcomes has a label for each, such as "not TargetAlive". */
function labelOf(
  cause: Cause & Partial<Pick<Rule, 'outcomes'>>,
  to: StateId | undefined,
): string | undefined {
  const outcomes = cause.outcomes ?? [];
  const outcome =
    outcomes.find((it) => it.to !== 'origin' && it.to.id === to) ??
    outcomes.find((it) => it.to === 'origin');
  return outcome?.label ?? cause.label;
}

function pathTo(machine: Machine, top: Machine): StateId[] {
  const above = machine === top ? undefined : machine.records?.home?.visit;
  return above ? [...pathTo(above.machine, top), above.state] : [];
}

function reasonFor({ machine, cause, to, visit }: News): string {
  if (cause.kind === 'event') return `no rule took ${quote(cause.event)}`;
  if (to === undefined) return 'there is nothing below on the stack';
  if (visit?.phase === Phase.Ended) return 'the visit has ended';
  if (visit?.phase === Phase.Leaving) return 'the visit is already leaving';
  return (
    obstacles(machine, to).join('; ') ||
    (cause.kind === 'push' ? 'it is on the stack already' : 'the edge is closed')
  );
}
