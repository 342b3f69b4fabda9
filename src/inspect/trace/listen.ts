// Hears what a machine and its children do and refuse. It takes no part in their ticks.
import { legsIn, parentOf, spawnedChildren, spread, visitAbove } from '../../nest/internal.js';
import { formatTime } from '../../reasons/internal.js';
import type { Rule } from '../../rules/internal.js';
import {
  Order,
  Slot,
  hasEnded,
  latestVisit,
  machineAt,
  quote,
  visitAt,
  type Cause,
  type CauseKind,
  type Extra,
  type Machine,
  type StateId,
} from '../../seam/index.js';
import { keptEvents } from '../../timing/internal.js';
import type { Happening, TraceEntry } from './entry.js';
import { labelOf, refusalInWords, skipInWords, startInWords } from './words.js';

type RuleCause = Cause &
  Partial<Pick<Rule, 'to' | 'label' | 'event'>> & { readonly reason?: string };
type Line = Pick<TraceEntry, 'kind' | 'from' | 'to' | 'reason'>;
type Log = (happening: Happening) => void;

/** What the traces of a tree share. */
interface Tally {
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
  changed(machine, from, cause) {
    const tally = tallies.get(machine.root);
    if (tally === undefined) return; // It only shares a definition with one that is traced.
    tally.hasChanged = true;
    const given = cause.kind === 'event' ? tally.kept : (cause as RuleCause).reason;
    const reason = cause.kind === 'start' ? startInWords(machine) : given;
    write(machine, { kind: 'change', from, to: machine.visit?.state, reason }, cause);
  },
  refused(asker, to, obstacle, cause) {
    const machine = machineAt(asker);
    if (!tallies.get(machine.root)) return;
    const visit = visitAt(asker) ?? latestVisit(machine);
    const reason =
      obstacle === 'over' && visit && hasEnded(visit)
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
    const duration = keptEvents.get(root)?.get(event)?.timer.duration;
    if (duration !== undefined)
      skips.push(`${quote(event)} is kept for up to ${formatTime(duration)}`);
    const reason = Array.from(new Set(skips)).join('; ') || `no rule took ${quote(event)}`;
    write(root, { ...line, kind: 'unhandled', reason }, cause);
  },
};

/** Returns the function that ends it. */
export function listen(machine: Machine, log: Log): () => void {
  const { root } = machine;
  if (!tallies.get(root))
    tallies.set<Tally>(root, { skips: [], hasChanged: false, kept: undefined });
  const all = logs.get(machine) ?? logs.set(machine, new Set<Log>());
  all.add(log);
  for (const { graph } of [root, machine]) spread(graph, tracing);
  return () => void all.delete(log);
}

/** Writes to the logs of a machine, and of every machine around it. */
function write(machine: Machine, line: Line, cause: RuleCause): void {
  const path: StateId[] = [];
  for (let level: Machine | undefined = machine; level; level = parentOf(level)) {
    for (const log of logs.get(level) ?? [])
      log({
        ...line,
        path: [...path].reverse(),
        cause: cause.kind as CauseKind,
        label: labelOf(cause, line.kind === 'change' ? machine.visit : undefined),
        event: cause.event,
      });
    const above = stateAbove(level, line.kind === 'change');
    if (above !== undefined) path.push(above);
  }
}

/** The state that a child runs in, or is being stopped in. For an idle one, the first that has it. */
function stateAbove(machine: Machine, isChanging: boolean): StateId | undefined {
  const parent = parentOf(machine);
  if (!parent || machine.running || isChanging) return visitAbove(machine)?.state;
  const children = spawnedChildren.get(parent);
  return legsIn(parent.graph).find(({ region }) => children?.get(region) === machine)?.node.id;
}
