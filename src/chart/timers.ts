// A timer that jumps may leave its own state standing, and then fires once per visit. Visits know
// such timers by identity, so a reload hands each one's identity on to the timer that replaces it.
import { actsOnce, ownRules, rulebookOf, type Rule } from '../rules/internal.js';
import type { Graph, Node } from '../seam/index.js';
import { candidatesOf } from '../targets/internal.js';

/** The rule that stands in the graph for one that was just added. An old one serves only once. */
export function succeed(graph: Graph, fresh: Rule, old: Set<Rule>): Rule {
  if (!isMarked(fresh)) return fresh;
  const [source] = fresh.nodes;
  const twin = Array.from(old).find(
    (rule) => isMarked(rule) && rule.nodes[0] === source && targetOf(rule) === targetOf(fresh),
  );
  if (!twin) return fresh;
  old.delete(twin);
  const list = source ? (ownRules.get(source) as Rule[]) : rulebookOf(graph).wildcards;
  list[list.indexOf(fresh)] = Object.assign(twin, fresh);
  return twin;
}

function isMarked(rule: Rule): boolean {
  return rule.kind === 'after' && actsOnce(rule);
}

function targetOf({ to }: Rule): Node | 'origin' | undefined {
  return candidatesOf(to)[0]?.to;
}
