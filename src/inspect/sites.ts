// Where in a tree a machine is.
import {
  legsIn,
  parentOf,
  spawnedChildren,
  visitAbove,
  waysDown,
  type Leg,
} from '../nest/internal.js';
import type { Graph, Machine } from '../seam/index.js';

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

/** As `nearestSites`, from a machine that is running. Among several, an active one counts. */
export function sitesMeant(source: Machine, wanted: Graph): Site[] {
  const nearest = nearestSites(siteOf(source), wanted);
  const active = nearest.filter((site) => isActive(source.root, site));
  return active.length ? active : nearest;
}

/** The root and the child of each leg. One that has never run may not exist yet. */
export function machinesAlong(root: Machine, legs: readonly Leg[]): (Machine | undefined)[] {
  const machines: (Machine | undefined)[] = [root];
  for (const { region } of legs) {
    const parent = machines.at(-1);
    machines.push(parent && spawnedChildren.get(parent)?.get(region));
  }
  return machines;
}

export function isActive(root: Machine, site: Site): boolean {
  const machines = machinesAlong(root, site.legs);
  return site.legs.every(({ node }, depth) => machines[depth]?.visit?.node === node);
}

/** Each graph of a tree once, at the first of its places. */
export function sitesIn(top: Graph): Map<Graph, Site> {
  const sites = new Map<Graph, Site>([[top, { top, legs: [] }]]);
  for (const [graph, { legs }] of sites)
    for (const leg of legsIn(graph))
      if (!sites.has(leg.region.graph)) sites.set(leg.region.graph, { top, legs: [...legs, leg] });
  return sites;
}

function siteOf(machine: Machine): Site {
  const parent = parentOf(machine);
  if (!parent) return { top: machine.graph, legs: [] };
  const { top, legs } = siteOf(parent);
  const own = legsIn(parent.graph).filter(
    ({ region }) => spawnedChildren.get(parent)?.get(region) === machine,
  );
  const leg = own.find(({ node }) => node === visitAbove(machine)?.node) ?? own[0];
  return { top, legs: leg ? [...legs, leg] : legs };
}
