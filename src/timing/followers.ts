// Who has planned by a description. They are held weakly, as a definition outlives its machines.
import { Slot, type Graph } from '../seam/index.js';

type Follower = WeakRef<{ outdate(): void }>;

const followers = /* @__PURE__ */ new Slot<Graph, { all: Set<Follower>; sweepAt: number }>();

export function follow(graph: Graph, follower: Follower): void {
  const known =
    followers.get(graph) ?? followers.set(graph, { all: new Set<Follower>(), sweepAt: 1 });
  if (known.all.add(follower).size <= known.sweepAt) return;
  for (const one of known.all) if (!one.deref()) known.all.delete(one);
  known.sweepAt = 2 * known.all.size;
}

/** Each follows again when it has planned anew, so a series of edits tells it only once. */
export function outdateFollowers(graph: Graph): void {
  for (const one of followers.get(graph)?.all ?? []) one.deref()?.outdate();
  followers.set(graph, undefined);
}
