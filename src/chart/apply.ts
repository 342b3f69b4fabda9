// Puts a resolved chart into a graph, in place of the last one. Nothing here can fail.
import { regionsOf, setRegions, type Region } from '../nest/internal.js';
import { addRule, removeRules, rulebookOf, type Rule } from '../rules/internal.js';
import {
  Graph,
  Slot,
  addHooks,
  attach,
  declare,
  dropped,
  fold,
  partsOf,
  pin,
  runHooks,
  type Hook,
  type Node,
} from '../seam/index.js';
import { pausedIn } from '../stack/internal.js';
import { refusingPromises } from './compile.js';
import { enteredWith, evacuating, remembering } from './reload.js';
import type { ResolvedChild, ResolvedMachine } from './resolved.js';
import { draftRule } from './rules.js';
import { childGraph, introduced, isChartOnly, isDropped, isRetired, sections } from './sections.js';
import { succeed } from './timers.js';

/** The rules of the latest load. */
interface Load {
  /** Where they stand among those written in code. A reload keeps the place. */
  readonly order: number;
  rules: Set<Rule>;
}

const loads = new Slot<Graph, Load>();

/** Runs the exit actions that the departing visit entered with. */
const RUN_EXIT_ACTIONS: Hook = pin((departure) => {
  const { machine, node } = departure;
  const visit = [machine.visit, ...pausedIn(machine)].find((other) => other?.node === node);
  runHooks('exit', (visit && enteredWith.get(visit)?.exit) ?? [], departure);
});

const pinned = new WeakMap<Hook, Hook>();

/** The same copy at each load, so that a snapshot still finds an action that was under way. */
function pinOnce(action: Hook): Hook {
  if (!pinned.has(action)) pinned.set(action, pin(action as (visit: unknown) => unknown));
  return pinned.get(action) as Hook;
}

export function applyChart(graph: Graph, chart: ResolvedMachine): void {
  applyStates(graph, chart);
  applyRules(graph, chart); // Last, as a rule may lead into any machine of the chart.
}

function applyStates(graph: Graph, chart: ResolvedMachine): void {
  for (const id of chart.mentioned) if (!graph.nodes.has(id)) introduced.set(graph.node(id), true);
  if (graph.options.initial === undefined)
    graph.initial = chart.initial === undefined ? undefined : graph.node(chart.initial);

  const nodes = Array.from(graph.nodes.values());
  for (const node of nodes) applySection(graph, node, chart);
  attach(graph, remembering);
  if (nodes.some(isDropped)) attach(graph, evacuating);
}

function applyRules(graph: Graph, chart: ResolvedMachine): void {
  const load =
    loads.get(graph) ??
    loads.set(graph, { order: ++rulebookOf(graph).edition, rules: new Set<Rule>() });
  const old = load.rules;
  removeRules(graph, old);
  load.rules = new Set();
  for (const [id, { rules, children }] of chart.sections) {
    const wildcard = id === '*';
    for (const rule of rules) {
      const place = { nodes: wildcard ? [] : [graph.node(id)], wildcard, order: load.order };
      const added = addRule(graph, Object.assign(place, draftRule(graph, rule)));
      load.rules.add(succeed(graph, added, old));
    }
    for (const [index, child] of children.entries())
      applyRules(childGraph(graph, id, index), child);
  }
}

function applySection(graph: Graph, node: Node, chart: ResolvedMachine): void {
  const old = sections.get(node);
  const isNamed = chart.mentioned.has(node.id) || node === graph.initial;
  const mention = isNamed ? 'named' : old && old.mention !== 'unnamed' ? 'dropped' : 'unnamed';
  const retires = mention === 'dropped' && isChartOnly(node);
  if (retires !== isRetired(node)) node.disabled = retires;

  const own = chart.sections.get(node.id);
  const shared = retires ? undefined : chart.sections.get('*');
  const hooks = (name: 'enter' | 'update' | 'exit'): Hook[] =>
    [...(shared?.[name] ?? []), ...(own?.[name] ?? [])].map(pinOnce);
  const children = own?.children ?? [];
  const section = sections.set(node, {
    color: own?.color ?? shared?.color,
    enter: hooks('enter'),
    update: hooks('update'),
    exit: hooks('exit'),
    regions: children.map((child, index) => applyChild(graph, node, child, old?.regions?.[index])),
    mention,
    era: (old?.era ?? 0) + (mention === (old?.mention ?? 'unnamed') ? 0 : 1),
  });
  if (isNamed) declare(node);
  dropped.set(node, mention === 'dropped' || undefined);

  for (const name of ['enter', 'update'] as const) {
    if (section[name].length || old?.[name]?.length)
      node[name] = fold(name, replace(partsOf(node[name]), old?.[name], section[name]));
  }
  if (section.exit.length && !partsOf(node.exit).includes(RUN_EXIT_ACTIONS))
    addHooks(node, { exit: RUN_EXIT_ACTIONS });
  if (section.regions.length || old?.regions?.length)
    setRegions(graph, node, replace(regionsOf(node), old?.regions, section.regions));
}

/** A region that was there before is kept, and with it the children that run in it. */
function applyChild(
  graph: Graph,
  parent: Node,
  child: ResolvedChild,
  old: Region | undefined,
): Region {
  const inner = old?.graph ?? new Graph({ name: `${graph.name}/${parent.name}` });
  applyStates(inner, child);
  const entries = child.entry.map(({ guard, to, label }) => ({
    guard: refusingPromises(guard),
    to: inner.node(to),
    label,
  }));
  const region: Region = {
    graph: inner,
    fsm: undefined,
    entry: (visit) => entries.find(({ guard }) => guard(visit))?.to.id,
    entries,
    exits: new Map(child.exits.map(([from, to]) => [inner.node(from), graph.node(to)])),
    final: new Set(inner.select(child.final)),
    history: child.history,
  };
  return Object.assign(old ?? region, region);
}

/** A list with the new items where the old ones stood, or else at its end. */
function replace<Item>(
  list: readonly Item[],
  old: readonly Item[] = [],
  fresh: readonly Item[],
): Item[] {
  const gone = new Set(old);
  const start = list.findIndex((item) => gone.has(item));
  const kept = list.filter((item) => !gone.has(item));
  return start < 0
    ? [...kept, ...fresh]
    : [...kept.slice(0, start), ...fresh, ...kept.slice(start)];
}
