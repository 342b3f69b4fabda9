import { extend, recordsOf, type Graph } from '../seam/index.js';
import { bookOf, type Rule } from './book.js';
import { poll } from './poll.js';
import { drawDelays, runTimers } from './timers.js';

export type Draft = Pick<Rule, 'kind' | 'nodes'> & Partial<Rule>;

export function addRule(graph: Graph, draft: Draft): Rule {
  const book = bookOf(graph);
  const edition = ++book.edition;
  // Spelled out, so that all rules have one shape.
  const rule: Rule = {
    kind: draft.kind,
    nodes: draft.nodes,
    wildcard: draft.wildcard ?? false,
    to: draft.to,
    pick: draft.pick,
    outcomes: draft.outcomes ?? (draft.to ? [{ to: draft.to, label: draft.label }] : []),
    action: draft.action,
    guard: draft.guard,
    delay: draft.delay ?? 0,
    event: draft.event,
    reenter:
      draft.reenter ?? (!draft.wildcard && draft.nodes.length === 1 && draft.nodes[0] === draft.to),
    label: draft.label,
    order: draft.order ?? edition,
  };
  if (rule.wildcard) book.wildcards = [...book.wildcards, rule];
  else for (const node of rule.nodes) (recordsOf(node).rules ??= []).push(rule);

  const engine = extend(graph);
  if (rule.kind === 'after') engine.add('afterTick', runTimers);
  else if (rule.kind !== 'event') engine.add('beforeTick', poll, 'first');
  if (typeof rule.delay === 'function') engine.add('afterEnter', drawDelays);
  return rule;
}

export function removeRules(graph: Graph, rules: ReadonlySet<Rule>): void {
  const book = bookOf(graph);
  const stays = (rule: Rule): boolean => !rules.has(rule);
  book.edition++;
  book.wildcards = book.wildcards.filter(stays);
  for (const { records } of graph.nodes.values())
    if (records?.rules) records.rules = records.rules.filter(stays);
}
