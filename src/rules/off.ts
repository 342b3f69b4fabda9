// `rules().off`: takes states out of the rules that hold for them.
import {
  coverOf,
  isWildcard,
  namedIn,
  type EventName,
  type Graph,
  type Selection,
} from '../seam/index.js';
import { ownRules, rulebookOf, type Rule } from './plan.js';

export function withdrawRules(graph: Graph, from: Selection, event: EventName | undefined): void {
  const covers = coverOf(graph, from);
  const named = graph.select(namedIn(from));
  const book = rulebookOf(graph.noteEdit());
  // The rule of a strategy was not written with `rules`.
  const isMeant = (rule: Rule): boolean =>
    rule.kind !== 'strategy' && (event === undefined || rule.event === event);

  for (const node of graph.select(from)) {
    const own = ownRules.get(node) ?? [];
    for (const { nodes } of own.filter(isMeant)) nodes.splice(nodes.indexOf(node), 1);
    ownRules.set(
      node,
      own.filter((rule) => !isMeant(rule)),
    );
  }
  for (const rule of event === undefined ? [] : book.wildcards.filter(isMeant)) {
    if (isWildcard(from)) rule.only = (rule.only ?? named).filter(({ id }) => !covers(id));
    else for (const node of named) if (!rule.nodes.includes(node)) rule.nodes.push(node);
  }
  const holdsNowhere = (rule: Rule): unknown =>
    (from === '*' && isMeant(rule)) || rule.only?.every((node) => rule.nodes.includes(node));
  book.wildcards = book.wildcards.filter((rule) => !holdsNowhere(rule));
  book.edition++;
}
