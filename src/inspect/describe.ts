import { isRetired, sections } from '../chart/internal.js';
import { offspring, regionsOf, type Region } from '../nest/internal.js';
import { allRules, type Rule } from '../rules/internal.js';
import {
  Machine,
  graphOf,
  outcomesOf,
  type Describable,
  type Graph,
  type Node,
  type Runnable,
  type StateId,
  type Types,
} from '../seam/index.js';
import { isPaused, pausedIn } from '../stack/internal.js';
import { cooldowns } from '../timing/internal.js';

/** A machine or definition as plain data. */
export interface Description {
  /** The option `name`. */
  name: string | null;
  /** Where it starts, if that is set. */
  initial: StateId | null;
  /** For a child, where else it may start. `null` if a function in code picks, which may be anywhere. */
  entries: { to: StateId; label: string }[] | null;
  /** Whether `allow` lists every edge. If not, hooks may `go` where no edge shows. */
  restricted: boolean;
  /** Whether it is a child that comes back to the state it was last in. */
  history: boolean;
  /** Every known state, in order. */
  states: StateDescription[];
  /** Those of `allow`, then the rules in the order declared, then the children's exits. */
  edges: Edge[];
}

/** One state of a `Description`. */
export interface StateDescription {
  /** The state's value. */
  state: StateId;
  /** As people write it: for a numeric state, its name in the enum. */
  name: string;
  /** `false` after `disable`. */
  enabled: boolean;
  /** Whether a running machine is in it. */
  active: boolean;
  /** Whether it is, or is inside, a paused state of the stack. */
  paused: boolean;
  /** Whether it is one of a child's `final` states or `exits`. */
  final: boolean;
  /** From a chart. */
  color: string | null;
  /** How long it stays closed after it is left. */
  cooldown: number | null;
  /** One per region. */
  children: Description[];
}

/** One way from a state to another. */
export interface Edge {
  /** `'*'` for a wildcard rule. */
  from: StateId;
  /** The states that a wildcard leaves out. */
  except: StateId[];
  /** `null` for a chart's `Default`: the state that the machine began in. */
  to: StateId | null;
  /** What made the edge. */
  cause: 'allow' | 'when' | 'after' | 'event' | 'strategy' | 'exit';
  /** The rule's label, a chart's condition, or the child's state that is the exit. */
  label: string | null;
  /** For `event`. */
  event: string | number | null;
  /** For `after`, unless a function draws it. */
  delay: number | null;
  /** Whether a condition has to hold. */
  guarded: boolean;
  /** Whether it may lead from a state to itself. */
  reenter: boolean;
}

/** Anything that has a description. */
export type Inspectable<S extends StateId, T extends Types> = Describable<S, T> | Runnable<S, T>;

const BLANK = { label: null, event: null, delay: null, guarded: false, reenter: false };

/** States, edges with their causes, and children. For a machine, also what is active. */
export function describe<S extends StateId, T extends Types>(fsm: Inspectable<S, T>): Description {
  const subject: unknown = fsm;
  return describeGraph(graphOf(subject), subject instanceof Machine ? subject : undefined);
}

function describeGraph(graph: Graph, machine: Machine | undefined, region?: Region): Description {
  const nodes = [...graph.nodes.values()].filter((node) => !isRetired(node));
  return {
    name: graph.options.name ?? null,
    initial: graph.initial?.id ?? null,
    entries: region ? (region.entries?.map(({ to, label }) => ({ to: to.id, label })) ?? null) : [],
    restricted: !!graph.rows,
    history: !!region?.history,
    states: nodes.map((node) => describeState(node, machine, region)),
    edges: [
      ...nodes.flatMap(allowedEdges),
      ...allRules(graph).flatMap(ruleEdges),
      ...nodes.flatMap(exitEdges),
    ],
  };
}

function describeState(
  node: Node,
  machine: Machine | undefined,
  region: Region | undefined,
): StateDescription {
  const visits = machine?.running ? [machine.visit, ...pausedIn(machine)] : [];
  const visit = visits.find((candidate) => candidate?.node === node);
  const paused = !!visit && isPaused(visit);
  return {
    state: node.id,
    name: node.name,
    enabled: node.enabled,
    active: !!visit && !paused,
    paused,
    final: !!region && (region.final.has(node) || region.exits.has(node)),
    color: sections.get(node)?.color ?? null,
    cooldown: cooldowns.get(node) ?? null,
    children: regionsOf(node).map((inner) =>
      describeGraph(inner.graph, visit && offspring.get(visit.machine)?.get(inner), inner),
    ),
  };
}

function allowedEdges({ id, row = [] }: Node): Edge[] {
  return row.map((to) => ({ from: id, except: [], to, cause: 'allow', ...BLANK }));
}

function ruleEdges(rule: Rule): Edge[] {
  const ids = rule.nodes.map(({ id }) => id);
  const edges = (rule.wildcard ? ['*'] : ids).flatMap((from) =>
    outcomesOf(rule.to, rule.label).map(({ to, label }): Edge => ({
      from,
      except: rule.wildcard ? ids : [],
      to: to === 'origin' ? null : to.id,
      cause: rule.kind,
      label: label ?? null,
      event: rule.event ?? null,
      delay: rule.kind === 'after' && typeof rule.delay === 'number' ? rule.delay : null,
      guarded: !!rule.guard || rule.kind === 'when' || rule.kind === 'strategy',
      reenter: rule.reenter,
    })),
  );
  // Where a rule has several sources or outcomes, those that stay put are not meant as edges.
  return edges.length > 1 ? edges.filter(({ from, to, reenter }) => from !== to || reenter) : edges;
}

function exitEdges(node: Node): Edge[] {
  return regionsOf(node).flatMap(({ exits }) =>
    [...exits].map(([exit, to]): Edge => ({
      from: node.id,
      except: [],
      to: to.id,
      cause: 'exit',
      ...BLANK,
      label: exit.name,
      reenter: true,
    })),
  );
}
