// How rules attach to the engine.
import { Order, attach, type Extra, type Graph } from '../seam/index.js';
import { ownRules, rulebookOf, type Rule } from './plan.js';
import { planPolls, poll, pollInTick } from './poll.js';
import { takeEvent } from './take.js';
import { drawDelays, planTimers, runTimers, skipDueCallbacks } from './timers.js';

export type Draft = Pick<Rule, 'kind' | 'nodes'> & { [Key in keyof Rule]?: Rule[Key] | undefined };

// Apart, so that a graph pays only for the kinds of rule that it has.
const polling: Extra = {
  order: Order.Rules,
  beforeTick: pollInTick,
  polling: poll,
  planning: planPolls,
};
const timing: Extra = {
  order: Order.Rules,
  afterTick: runTimers,
  planning: planTimers,
  hydrated: skipDueCallbacks,
};
const listening: Extra = { order: Order.Rules, takes: takeEvent };
const drawing: Extra = { order: Order.Rules, afterEnter: drawDelays };

export function addRule(graph: Graph, draft: Draft): Rule {
  const { kind, nodes, wildcard = false, to, delay = 0 } = draft;
  const book = rulebookOf(graph.noteEdit());
  const edition = ++book.edition;
  const isPolled = kind === 'when' || kind === 'strategy';
  // Spelled out, so that all rules have one shape.
  const rule: Rule = {
    kind,
    nodes,
    only: undefined,
    wildcard,
    to,
    callback: draft.callback,
    guard: draft.guard,
    data: draft.data,
    keepsState: !!draft.keepsState,
    delay,
    event: draft.event,
    reenter: !isPolled && (draft.reenter ?? (!wildcard && nodes.length === 1 && nodes[0] === to)),
    label: draft.label,
    order: draft.order ?? edition,
  };
  if (wildcard) book.wildcards.push(rule);
  else
    for (const node of nodes) (ownRules.get(node) ?? ownRules.set(node, [] as Rule[])).push(rule);

  if (isPolled) attach(graph, polling);
  if (kind === 'event') attach(graph, listening);
  if (kind === 'after') attach(graph, timing);
  if (typeof delay === 'function') attach(graph, drawing);
  return rule;
}

export function removeRules(graph: Graph, rules: ReadonlySet<Rule>): void {
  const book = rulebookOf(graph.noteEdit());
  const stays = (rule: Rule): boolean => !rules.has(rule);
  book.edition++;
  book.wildcards = book.wildcards.filter(stays);
  for (const node of graph.nodes.values()) ownRules.set(node, ownRules.get(node)?.filter(stays));
}
