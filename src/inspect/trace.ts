import { parentOf, visitAbove } from '../nest/internal.js';
import { formatTime } from '../reasons/internal.js';
import type { Rule } from '../rules/internal.js';
import {
  Order,
  Phase,
  Slot,
  attach,
  latestVisit,
  machineAt,
  machineOf,
  quote,
  visitAt,
  type Cause,
  type Extra,
  type Machine,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { keptEvents } from '../timing/internal.js';
import { labelOf, refusalInWords, skipInWords } from './trace-words.js';

/** One line of a trace. */
export interface TraceEntry {
  /** Counts from 0, and goes on counting as old entries are dropped. */
  readonly index: number;
  /** The tree's time since the trace began. */
  readonly time: number;
  /** A change, a refused request, an event that no rule took, or a kept one that a callback took. */
  readonly kind: 'change' | 'refused' | 'unhandled' | 'handled';
  /** The states that the machine concerned is nested in, below the one being traced. */
  readonly path: readonly StateId[];
  /** `undefined` at a start. */
  readonly from: StateId | undefined;
  /** `undefined` at a stop, and where nothing was asked for by name. */
  readonly to: StateId | undefined;
  /** What made the change, or asked for it. */
  readonly cause:
    | 'start'
    | 'stop'
    | 'go'
    | 'reenter'
    | 'when'
    | 'after'
    | 'event'
    | 'strategy'
    | 'exit'
    | 'push'
    | 'pop'
    | 'reload'
    | 'restore'
    | 'hydrate'
    | 'sequence'
    | 'jump'
    | 'attempt';
  /** The label of the rule. */
  readonly label: string | undefined;
  /** The event's name. */
  readonly event: string | number | undefined;
  /** In words: why it was refused or not taken, or how long its event had been kept. */
  readonly reason: string | undefined;
}

/** A log that is being kept. */
export interface Trace {
  /** Oldest first. It is always the same array, and grows up to the limit. */
  readonly entries: readonly TraceEntry[];
  /** Ends the trace. The entries stay. */
  readonly stop: () => void;
}

type RuleCause = Cause & Partial<Pick<Rule, 'to' | 'label' | 'event'>>;
type Line = Pick<TraceEntry, 'kind' | 'from' | 'to' | 'reason'>;
type Log = (line: Omit<TraceEntry, 'index' | 'time'>) => void;

/** What the traces of a tree share. */
interface Tally {
  /** The sum of its ticks, from when someone first wanted to know. */
  time: number;
  /** Why rules passed over the event that is being offered. */
  skips: string[];
  /** Whether that event has changed a state. */
  hasChanged: boolean;
  /** Set while that event is one from a buffer: says so. */
  kept: string | undefined;
}

const logs = new Slot<Machine, Set<Log>>();
const tallies = new Slot<Machine, Tally>();

const tracing: Extra = {
  order: Order.Trace,
  spreads: true,
  beforeTick(machine) {
    const tally = tallies.get(machine);
    if (tally !== undefined) tally.time += machine.dt;
  },
  heldTick(root, dt) {
    const tally = tallies.get(root);
    if (tally) tally.time += dt;
  },
  changed(machine, from, cause) {
    const tally = tallies.get(machine.root);
    if (tally) tally.hasChanged = true;
    const reason = cause.kind === 'event' ? tally?.kept : undefined;
    write(machine, { kind: 'change', from, to: machine.visit?.state, reason }, cause);
  },
  refused(asker, to, obstacle, cause) {
    const machine = machineAt(asker);
    const visit = visitAt(asker) ?? latestVisit(machine);
    const hasEnded = obstacle === 'over' && visit?.phase === Phase.Ended;
    const reason = hasEnded
      ? 'the visit has ended'
      : refusalInWords(obstacle, machine, visit?.node, to);
    write(machine, { kind: 'refused', from: visit?.state, to: to?.id, reason }, cause);
  },
  offering(root, { event, age }) {
    const kept =
      age === undefined ? undefined : `${quote(event)} had been kept for ${formatTime(age)}`;
    const tally = tallies.get(root);
    if (tally) Object.assign(tally, { skips: [], hasChanged: false, kept });
  },
  skipped(visit, rule, obstacle) {
    tallies.get(visit.machine.root)?.skips.push(skipInWords(visit, rule as Rule, obstacle));
  },
  offered(root, { event }, wasTaken) {
    const tally = tallies.get(root);
    if (!tally) return;
    const { skips, hasChanged, kept } = tally;
    const line = { from: root.state, to: undefined };
    const cause = { kind: 'event', event } as const;
    tally.kept = undefined;
    if (kept && wasTaken && !hasChanged)
      write(root, { ...line, kind: 'handled', reason: kept }, cause);
    if (kept || wasTaken) return;
    const duration = keptEvents.get(root)?.get(event)?.duration;
    if (duration !== undefined)
      skips.push(`${quote(event)} is kept for up to ${formatTime(duration)}`);
    const reason = [...new Set(skips)].join('; ') || `no rule took ${quote(event)}`;
    write(root, { ...line, kind: 'unhandled', reason }, cause);
  },
};

/** Logs what a machine and its children do, and what they refuse. Keeps the last `limit` (100). */
export function trace<S extends StateId, T extends Types>(
  machine: Runnable<S, T>,
  { limit = 100 }: { limit?: number } = {},
): Trace {
  const self = machineOf(machine);
  const { root } = self;
  if (!(limit >= 1))
    throw self.graph.error('invalid-argument', `limit is ${quote(limit)}. Use 1 or more.`);
  const tally =
    tallies.get(root) ??
    tallies.set<Tally>(root, { time: 0, skips: [], hasChanged: false, kept: undefined });
  const start = tally.time;
  const entries: TraceEntry[] = [];
  let index = 0;

  const log: Log = (line) => {
    entries.push({ index: index++, time: tally.time - start, ...line });
    if (entries.length > limit) entries.shift();
  };
  const all = logs.get(self) ?? logs.set(self, new Set<Log>());
  all.add(log);
  for (const { graph } of [root, self]) attach(graph, tracing);
  return { entries, stop: () => void all.delete(log) };
}

/** Writes to the logs of a machine, and of every machine around it. */
function write(machine: Machine, line: Line, cause: RuleCause): void {
  const path: StateId[] = [];
  for (let level: Machine | undefined = machine; level; level = parentOf(level)) {
    for (const log of logs.get(level) ?? [])
      log({
        ...line,
        path: [...path].reverse(),
        cause: cause.kind as TraceEntry['cause'],
        label: labelOf(cause, line.kind === 'change' ? machine.visit : undefined),
        event: cause.event,
      });
    const above = visitAbove(level);
    if (above) path.push(above.state);
  }
}
