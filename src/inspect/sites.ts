// Where in a described tree a machine is.
import { waysDown, type Leg } from '../nest/internal.js';
import type { Graph } from '../seam/index.js';

/** A machine, as the way down to it. */
export interface Site {
  readonly top: Graph;
  readonly legs: readonly Leg[];
}

export function graphAt({ top, legs }: Site): Graph {
  return legs.at(-1)?.region.graph ?? top;
}

/** The places of a graph that a jump from a site may mean: the nearest, in levels up plus down. */
export function nearestSites({ top, legs }: Site, wanted: Graph): Site[] {
  const graphs = [top, ...legs.map(({ region }) => region.graph)];
  const found = graphs.flatMap((graph, depth) =>
    waysDown(graph, wanted).map((down) => ({
      site: { top, legs: [...legs.slice(0, depth), ...down] },
      distance: legs.length - depth + down.length,
    })),
  );
  const least = Math.min(...found.map(({ distance }) => distance));
  return found.filter(({ distance }) => distance === least).map(({ site }) => site);
}
