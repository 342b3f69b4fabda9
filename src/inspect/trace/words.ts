// The labels and reasons of a trace's entries.
import { nextLegs, recalled, visitAbove } from '../../nest/internal.js';
import { obstacleInWords } from '../../reasons/internal.js';
import type { Rule } from '../../rules/internal.js';
import {
  quote,
  type Graph,
  type Machine,
  type Node,
  type Obstacle,
  type Visit,
} from '../../seam/index.js';
import { candidatesOf } from '../../targets/internal.js';
import { hindranceTo } from '../hindrance.js';
import { sitesIn } from '../sites.js';

/** A rule with several candidates has a label for each, such as "not TargetAlive". */
export function labelOf(
  rule: Partial<Pick<Rule, 'to' | 'label'>>,
  entered: Visit | undefined,
): string | undefined {
  const target = entered && endOfWay(entered).node;
  const candidates = candidatesOf(rule.to);
  const candidate =
    candidates.find(({ to }) => to === target) ?? candidates.find(({ to }) => to === 'origin');
  return candidate?.label ?? rule.label;
}

function endOfWay(visit: Visit): Visit {
  const next = nextLegs.get(visit)?.next;
  return next ? endOfWay(next) : visit;
}

/** Why a child begins where it does, unless that is as usual. */
export function startInWords(child: Machine): string | undefined {
  const [above, first] = [visitAbove(child), child.visit as Visit];
  if (above && nextLegs.get(above)?.next === first) return 'a jump led here';
  return recalled.get(first) === undefined ? undefined : 'back where it was last';
}

export function skipInWords({ machine, node }: Visit, rule: Rule, obstacle: Obstacle): string {
  if (obstacle === 'guard') {
    const guard = rule.label === undefined ? `its guard in ${quote(node.name)}` : quote(rule.label);
    return `${guard} does not hold`;
  }
  const [only, other] = candidatesOf(rule.to);
  const to = other || only?.to === 'origin' ? undefined : only?.to;
  return refusalInWords(obstacle, machine, node, to);
}

/** For a jump, it names the edge or the state that stood in the way. */
export function refusalInWords(
  obstacle: Obstacle,
  machine: Machine,
  from: Node | undefined,
  to: Node | undefined,
): string {
  const isJump = to && !isIn(machine.graph, to);
  const home = isJump && Array.from(sitesIn(machine.root.graph).keys()).find((it) => isIn(it, to));
  const hindrance = home ? hindranceTo(machine, home, to) : undefined;
  return hindrance?.obstacle === obstacle
    ? hindrance.words
    : obstacleInWords(obstacle, machine, from, to);
}

function isIn(graph: Graph, node: Node): boolean {
  return graph.nodes.get(node.id) === node;
}
