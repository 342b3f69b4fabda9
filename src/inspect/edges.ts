// The edges of one machine, from all that can make one.
import { taskEdgesOf } from '../async/internal.js';
import { regionsOf } from '../nest/internal.js';
import { allRules, reaches, type Rule } from '../rules/internal.js';
import type { Node, StateId } from '../seam/index.js';
import { scriptsOf } from '../sequence/internal.js';
import { candidatesOf, isComputed, type Candidate, type Target } from '../targets/internal.js';
import type { Edge } from './description.js';
import { graphAt, nearestSites, type Site } from './sites.js';

/** What an edge has from its target. */
type EdgeTarget = Pick<Edge, 'to' | 'label' | 'weighted' | 'jump'>;

export function edgesOf(site: Site, nodes: readonly Node[]): Edge[] {
  return [
    ...nodes.flatMap(allowedEdges),
    ...allRules(graphAt(site)).flatMap((rule) => ruleEdges(rule, site)),
    ...nodes.flatMap(exitEdges),
    ...nodes.flatMap((node) => sequenceEdges(node, site)),
    ...nodes.flatMap(taskEdges),
  ];
}

export function isWeighted(target: Target | undefined): boolean {
  return !!target && isComputed(target) && !!target.traits.isDrawn;
}

/** Spelled out, as V8 is slow to spread objects of many shapes. */
function edge(
  from: StateId,
  cause: Edge['cause'],
  end: Partial<EdgeTarget>,
  how: Partial<Edge> = {},
): Edge {
  const { to = null, label = null, weighted = false, jump = null } = end;
  const { except = [], event = null, delay = null, guarded = false, reenter = false } = how;
  return { from, except, to, cause, label, event, delay, guarded, reenter, weighted, jump };
}

function allowedEdges({ id, row = [] }: Node): Edge[] {
  return row.map((to) => edge(id, 'allow', { to }));
}

function ruleEdges(rule: Rule, site: Site): Edge[] {
  const named = rule.only
    ? Array.from(graphAt(site).nodes.values()).filter((node) => !reaches(rule, node))
    : rule.nodes;
  const ids = named.map(({ id }) => id);
  const ends = edgeTargetsOf(rule.to, site, rule.label);
  const details = {
    except: rule.wildcard ? ids : [],
    event: rule.event ?? null,
    delay: rule.kind === 'after' && typeof rule.delay === 'number' ? rule.delay : null,
    guarded: !!rule.guard || rule.kind === 'when' || rule.kind === 'strategy',
    reenter: rule.reenter,
  };
  const edges: Edge[] = [];
  for (const from of rule.wildcard ? ['*'] : ids)
    for (const end of ends) edges.push(edge(from, rule.kind, end, details));
  // Where a rule has several sources or candidates, those that stay put are not meant as edges.
  const isMeant = ({ from, to, reenter, jump }: Edge): boolean => from !== to || reenter || !!jump;
  return edges.length > 1 ? edges.filter(isMeant) : edges;
}

function exitEdges(node: Node): Edge[] {
  return regionsOf(node)
    .flatMap(({ exits }) => Array.from(exits))
    .map(([exit, to]) => edge(node.id, 'exit', { to: to.id, label: exit.name }, { reenter: true }));
}

function taskEdges(node: Node): Edge[] {
  return taskEdgesOf(node).map(({ to, label }) =>
    edge(node.id, 'task', { to: to.id, label }, { reenter: true }),
  );
}

/** Steps that make the same edge, as in both branches of an `if`, give it once. */
function sequenceEdges(node: Node, site: Site): Edge[] {
  const edges = new Map<string, Edge>();
  for (const { steps } of scriptsOf(node)) {
    let guarded = false;
    for (const step of steps) {
      guarded ||= 'guard' in step;
      for (const end of step.kind === 'go' ? edgeTargetsOf(step.to, site) : []) {
        const made = edge(node.id, 'sequence', end, { guarded, reenter: !end.jump });
        edges.set(JSON.stringify(made), made);
      }
    }
  }
  return Array.from(edges.values());
}

function edgeTargetsOf(target: Target | undefined, site: Site, label?: string): EdgeTarget[] {
  const ends: EdgeTarget[] = [];
  for (const candidate of candidatesOf(target, label)) {
    const to = candidate.to === 'origin' ? null : candidate.to.id;
    for (const jump of jumpsOf(candidate, site))
      ends.push({ to, label: candidate.label ?? null, weighted: isWeighted(target), jump });
  }
  return ends;
}

/** One for each place that the target may be in. */
function jumpsOf({ to, graph }: Candidate, site: Site): Edge['jump'][] {
  if (!graph || graph === graphAt(site) || to === 'origin') return [null];
  const jumps = nearestSites(site, graph).map(({ legs }) => ({
    name: to.name,
    within: legs.map(({ node, region }) => ({
      state: node.id,
      region: regionsOf(node).indexOf(region),
    })),
  }));
  return jumps.length ? jumps : [{ name: to.name, within: null }];
}
