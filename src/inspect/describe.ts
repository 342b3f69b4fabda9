import { checksOn } from '../async/internal.js';
import { isRetired, sections } from '../chart/internal.js';
import { regionsOf, spawnedChildren, type Leg } from '../nest/internal.js';
import {
  Machine,
  graphOf,
  type Describable,
  type Graph,
  type Node,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { isPaused, pausedIn } from '../stack/internal.js';
import { cooldowns } from '../timing/internal.js';
import type { Description, StateDescription } from './description.js';
import { edgesOf } from './edges.js';
import { graphAt, type Site } from './sites.js';

/** Anything that has a description. */
export type Inspectable<S extends StateId, T extends Types> = Describable<S, T> | Runnable<S, T>;

/** The site that is being described. One list of legs serves all levels, so that none copies it. */
interface Cursor extends Site {
  readonly legs: Leg[];
}

/** States, edges with their causes, and children. For a machine, also what is active. */
export function describe<S extends StateId, T extends Types>(fsm: Inspectable<S, T>): Description {
  const subject: unknown = fsm;
  const machine = subject instanceof Machine ? subject : undefined;
  return describeMachine({ top: graphOf(subject), legs: [] }, machine);
}

/** As for a definition: nothing is active. */
export function describeGraph(graph: Graph): Description {
  return describeMachine({ top: graph, legs: [] }, undefined);
}

function describeMachine(site: Cursor, machine: Machine | undefined): Description {
  const graph = graphAt(site);
  const region = site.legs.at(-1)?.region;
  const nodes = Array.from(graph.nodes.values()).filter((node) => !isRetired(node));
  return {
    name: graph.options.name ?? null,
    initial: graph.initial?.id ?? null,
    entries: region ? (region.entries?.map(({ to, label }) => ({ to: to.id, label })) ?? null) : [],
    restricted: !!graph.rows,
    history: !!region?.history,
    deepHistory: region?.history === 'deep',
    states: nodes.map((node) => describeState(node, site, machine)),
    edges: edgesOf(site, nodes),
  };
}

function describeState(node: Node, site: Cursor, machine: Machine | undefined): StateDescription {
  const region = site.legs.at(-1)?.region;
  const visits = machine?.running ? [machine.visit, ...pausedIn(machine)] : [];
  const visit = visits.find((candidate) => candidate?.node === node);
  const paused = !!visit && isPaused(visit);
  const describeChild = (leg: Leg): Description => {
    site.legs.push(leg);
    const child = describeMachine(
      site,
      visit && spawnedChildren.get(visit.machine)?.get(leg.region),
    );
    site.legs.pop();
    return child;
  };
  return {
    state: node.id,
    name: node.name,
    enabled: !node.disabled,
    active: !!visit && !paused,
    paused,
    final: !!region && (region.final.has(node) || region.exits.has(node)),
    color: sections.get(node)?.color ?? null,
    cooldown: leastCooldownOf(node),
    checkedFrom: checkedSources(graphAt(site), node),
    children: regionsOf(node).map((inner) => describeChild({ node, region: inner })),
  };
}

function checkedSources(graph: Graph, to: Node): StateId[] {
  if (!checksOn(graph, undefined, to).length) return [];
  return Array.from(graph.nodes.values())
    .filter((from) => !isRetired(from) && checksOn(graph, from, to).length)
    .map(({ id }) => id);
}

function leastCooldownOf(node: Node): number | null {
  const duration = cooldowns.get(node) ?? null;
  return typeof duration === 'function' ? 0 : duration;
}
