// The jumps of a tree that lead into a state, in words.
import { quote, type Graph, type Machine, type Node } from '../../seam/index.js';
import { hindranceTo } from '../hindrance.js';
import { graphAt, isActive, machinesAlong, nearestSites, sitesIn, type Site } from '../sites.js';
import { candidatesFrom, type WordedCandidate } from './ways.js';

interface Jump {
  /** The states that it enters. */
  readonly enters: readonly Node[];
  inWords(): string;
}

/** Serves one explanation, in which a jump is told only once, though it enters several states. */
export class Jumps {
  private readonly all: Jump[];
  private readonly told = new Set<Jump>();

  constructor(private readonly root: Machine) {
    this.all = Array.from(sitesIn(root.graph).values()).flatMap((site) => this.from(site));
  }

  /** `undefined` if no jump enters the state. */
  into(node: Node): string[] | undefined {
    const jumps = this.all.filter(({ enters }) => enters.includes(node));
    if (!jumps.length) return undefined;
    const untold = jumps.filter((jump) => !this.told.has(jump));
    for (const jump of untold) this.told.add(jump);
    const lines = new Set(untold.map((jump) => `- ${jump.inWords()}`));
    return lines.size ? [`A jump enters ${quote(node.name)}:`, ...Array.from(lines)] : [];
  }

  private from(site: Site): Jump[] {
    const graph = graphAt(site);
    const machine = isActive(this.root, site)
      ? machinesAlong(this.root, site.legs).at(-1)
      : undefined;
    return Array.from(graph.nodes.values()).flatMap((node) =>
      candidatesFrom({ graph, machine }, node)
        .filter((candidate) => candidate.graph && candidate.graph !== graph)
        .flatMap((candidate) => jumpsOf(candidate, site, node, machine)),
    );
  }
}

function jumpsOf(
  candidate: WordedCandidate,
  site: Site,
  from: Node,
  machine: Machine | undefined,
): Jump[] {
  const { graph, to } = candidate as WordedCandidate & { graph: Graph; to: Node };
  const source = lineOf(site, from);
  return nearestSites(site, graph).map((home) => {
    const target = lineOf(home, to);
    return {
      enters: target.filter((node) => !source.includes(node)),
      inWords() {
        const hindrance = machine?.visit?.node === from && hindranceTo(machine, graph, to);
        const note = hindrance ? ` (for now, ${hindrance.words})` : '';
        return `from ${pathOf(source)} to ${pathOf(target)} ${candidate.inWords(to)}${note}`;
      },
    };
  });
}

function lineOf({ legs }: Site, node: Node): Node[] {
  return [...legs.map((leg) => leg.node), node];
}

function pathOf(line: readonly Node[]): string {
  return quote(line.map(({ name }) => name).join('/'));
}
