// `rules().off`: takes states out of the rules that hold for them.
import {
  coverOf,
  isWildcard,
  namedIn,
  type EventName,
  type Graph,
  type Node,
  type Selection,
} from '../seam/index.js';
import { removeRules } from './extra.js';
import { allRules, ownRules, type Rule } from './plan.js';

export function withdrawRules(graph: Graph, from: Selection, event: EventName | undefined): void {
  const covers = coverOf(graph, from);
  const isSpared = ({ id }: Node): boolean => !covers(id);
  const named = graph.select(namedIn(from));
  const gone = new Set<Rule>();

  for (const rule of allRules(graph)) {
    // The rule of a strategy was not written with `rules`.
    if (rule.kind === 'strategy' || (event !== undefined && rule.event !== event)) continue;
    if (!rule.wildcard) {
      for (const node of rule.nodes.filter(({ id }) => covers(id)))
        ownRules.set(
          node,
          ownRules.get(node)?.filter((other) => other !== rule),
        );
      rule.nodes = rule.nodes.filter(isSpared);
    } else if (from === '*') {
      gone.add(rule);
    } else if (event !== undefined) {
      if (isWildcard(from)) rule.only = (rule.only ?? named).filter(isSpared);
      else rule.nodes = Array.from(new Set([...rule.nodes, ...named]));
    }
  }
  removeRules(graph, gone);
}
