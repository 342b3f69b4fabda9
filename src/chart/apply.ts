// Puts a resolved chart into a graph, in place of the last one. Nothing here can fail.
import { setRegions } from '../nest/family.js';
import { regionsOf, type Region } from '../nest/region.js';
import { bookOf } from '../rules/book.js';
import { addRule, removeRules } from '../rules/edit.js';
import { Graph, extend, nameOf, pin, recordsOf, type Node } from '../seam/index.js';
import { refusingPromises } from './compile.js';
import { rememberSection, type Load, type Section } from './load-record.js';
import { RUN_EXIT_ACTIONS, leaveIfGone } from './reload.js';
import type { ResolvedChild, ResolvedMachine } from './resolve.js';
import { draftRule } from './rules.js';

export function applyChart(graph: Graph, chart: ResolvedMachine): void {
  const engine = extend(graph);
  const load = (engine.records.load ??= {
    order: ++bookOf(graph).edition,
    rules: new Set(),
    introduced: new Set(),
  });
  for (const id of chart.mentioned) if (!graph.nodes.has(id)) load.introduced.add(graph.node(id));
  if (graph.options.initial === undefined)
    graph.initial = chart.initial === undefined ? undefined : graph.node(chart.initial);

  applyRules(graph, chart, load);
  const sections = [...graph.nodes.values()].map((node) => applySection(graph, node, chart, load));
  const isAnyGone = sections.some(({ standing }) => standing === 'gone');
  if (isAnyGone) engine.add('beforeTick', leaveIfGone, 'first');
  if (isAnyGone || sections.some(({ exit }) => exit.length))
    engine.add('afterEnter', rememberSection);
}

function applyRules(graph: Graph, chart: ResolvedMachine, load: Load): void {
  removeRules(graph, load.rules);
  load.rules = new Set();
  for (const [id, { rules }] of chart.sections) {
    const from = id === '*' ? { nodes: [], wildcard: true } : { nodes: [graph.node(id)] };
    for (const rule of rules)
      load.rules.add(addRule(graph, { ...draftRule(graph, rule), ...from, order: load.order }));
  }
}

function applySection(graph: Graph, node: Node, chart: ResolvedMachine, load: Load): Section {
  const records = recordsOf(node);
  const old = records.section;
  const isNamed = chart.mentioned.has(node.id) || node === graph.initial;
  const standing = isNamed ? 'named' : old && old.standing !== 'unnamed' ? 'gone' : 'unnamed';
  const retired = standing === 'gone' && load.introduced.has(node);
  if (retired !== !!records.retired) node.enabled = !retired;
  records.retired = retired;

  const own = chart.sections.get(node.id);
  const shared = retired ? undefined : chart.sections.get('*');
  const hooks = (moment: 'enter' | 'update' | 'exit'): Section['enter'] =>
    [...(shared?.[moment] ?? []), ...(own?.[moment] ?? [])].map(pin);
  const section: Section = {
    color: own?.color ?? shared?.color,
    enter: hooks('enter'),
    update: hooks('update'),
    exit: hooks('exit'),
    regions:
      own?.children.map((child, index) => applyChild(graph, node, child, old?.regions[index])) ??
      [],
    standing,
  };

  node.enter = replace(node.enter, old?.enter, section.enter);
  node.update = replace(node.update, old?.update, section.update);
  if (section.exit.length && !node.exit.includes(RUN_EXIT_ACTIONS))
    node.exit = [...node.exit, RUN_EXIT_ACTIONS];
  if (section.regions.length || old?.regions.length)
    setRegions(graph, node, replace(regionsOf(node), old?.regions, section.regions));
  return (records.section = section);
}

/** A region that was there before is kept, and with it the children that run in it. */
function applyChild(
  graph: Graph,
  parent: Node,
  child: ResolvedChild,
  old: Region | undefined,
): Region {
  const inner =
    old?.graph ?? new Graph({ name: `${graph.options.name ?? 'fsm'}/${nameOf(graph, parent.id)}` });
  applyChart(inner, child);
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
  const dropped = new Set(old);
  const start = list.findIndex((item) => dropped.has(item));
  const kept = list.filter((item) => !dropped.has(item));
  return start < 0
    ? [...kept, ...fresh]
    : [...kept.slice(0, start), ...fresh, ...kept.slice(start)];
}
