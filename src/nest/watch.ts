// Tells, once a step is over, that something has happened in a machine or inside it.
import {
  Order,
  Slot,
  droppingRequests,
  isAsleep,
  requireDrain,
  tell,
  type Extra,
  type Machine,
} from '../seam/index.js';
import { parentOf, spread } from './tree.js';

type Watcher = () => unknown;

const watchers = /* @__PURE__ */ new Slot<Machine, Set<Watcher>>();
/** On a root: those who are to be told, each with the set that it is in while it cares. */
const due = /* @__PURE__ */ new Slot<Machine, Map<Watcher, Set<Watcher>>>();
/** On a root: the machines whose watchers, and all above, are due. It spares a deep tree the climb. */
const climbed = /* @__PURE__ */ new Slot<Machine, Set<Machine>>();
/** On a root: those who are due will hear of a reset, which they may no more undo than a listener. */
const wasReset = /* @__PURE__ */ new Slot<Machine, true>();

const watching: Extra = {
  order: Order.Watch,
  spreads: true,
  leaving(visit) {
    markDue(visit.machine);
  },
  changed: markDue,
  forget(machine, { kind }) {
    markDue(machine);
    wasReset.set(machine.root, kind === 'reset' || undefined);
  },
  drained(root) {
    const all = due.get(root);
    const isNewsOfReset = wasReset.get(root) && isAsleep(root);
    due.set(root, undefined);
    climbed.set(root, undefined);
    wasReset.set(root, undefined);
    if (!all) return undefined;
    const tellAll = (): void => {
      for (const [watcher, set] of all) if (set.has(watcher)) tell(root, watcher);
    };
    if (isNewsOfReset) droppingRequests(root, tellAll);
    else tellAll();
    return true;
  },
};

function markDue(machine: Machine): void {
  const { root } = machine;
  const seen = due.get(root) && (climbed.get(root) ?? climbed.set(root, new Set<Machine>()));
  for (let level: Machine | undefined = machine; level; level = parentOf(level)) {
    if (seen?.has(level)) return;
    seen?.add(level);
    const set = watchers.get(level);
    if (set) for (const watcher of set) addDue(root, watcher, set);
  }
}

function addDue(root: Machine, watcher: Watcher, set: Set<Watcher>): void {
  (due.get(root) ?? due.set(root, new Map<Watcher, Set<Watcher>>())).set(watcher, set);
  spread(root.graph, watching);
  requireDrain(root);
}

/**
 * Calls back after each step that leaves, enters or replaces a state, and if it `isDue`, after the
 * one under way. Returns what ends that.
 */
export function watch(machine: Machine, watcher: Watcher, isDue?: boolean): () => void {
  const set = watchers.get(machine) ?? watchers.set(machine, new Set<Watcher>());
  set.add(watcher);
  climbed.set(machine.root, undefined);
  spread(machine.graph, watching);
  if (isDue) addDue(machine.root, watcher, set);
  return () => {
    set.delete(watcher);
  };
}
