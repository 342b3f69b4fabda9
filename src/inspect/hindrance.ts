// Where on its way a jump is stopped. That may be at another machine than its source or its target.
import { checksOn } from '../async/internal.js';
import { obstacleInWords } from '../reasons/internal.js';
import {
  GO,
  currentNode,
  whyClosed,
  type Graph,
  type Machine,
  type Node,
  type Obstacle,
} from '../seam/index.js';
import { machinesAlong, sitesMeant } from './sites.js';

interface Hindrance {
  readonly obstacle: Obstacle;
  readonly words: string;
}

/** What closes the way from a machine to a state of its tree now, if anything. */
export function hindranceTo(source: Machine, graph: Graph, target: Node): Hindrance | undefined {
  const [site] = sitesMeant(source, graph);
  if (!site) return undefined;
  const machines = machinesAlong(source.root, site.legs);
  const graphs = [site.top, ...site.legs.map(({ region }) => region.graph)];
  let isInside = true;
  for (const [depth, to] of [...site.legs.map(({ node }) => node), target].entries()) {
    const machine = machines[depth];
    // Only the first state that is not active has an edge to test.
    const from = isInside && machine ? currentNode(machine) : undefined;
    if (from === to && to !== target) continue;
    isInside = false;
    // A child that has never run has no edge to test and no cooldown.
    const unspawned = to.disabled ? 'disabled' : undefined;
    const closed = machine ? whyClosed(machine, from, to, GO) : unspawned;
    const obstacle = closed ?? (checksOn(graphs[depth] as Graph, from, to).length && 'checked');
    if (obstacle)
      return { obstacle, words: obstacleInWords(obstacle, machine ?? source, from, to) };
  }
  return undefined;
}
