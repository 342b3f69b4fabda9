import { hasNamedCheck } from '../../async/internal.js';
import { regionsOf } from '../../nest/internal.js';
import {
  graphOf,
  quote,
  type Graph,
  type Node,
  type StateId,
  type Types,
} from '../../seam/index.js';
import { describe, type Inspectable } from '../describe.js';
import type { Description, Edge, StateDescription } from '../description.js';
import type { Waypoint } from '../waypoints.js';
import type { Routes } from './routes.js';
import { Survey } from './survey.js';

/** One thing that looks like a mistake. */
export interface Finding {
  /**
   * A state that nothing reaches, a state with no way out, a rule that can never fire, or one that
   * would take an edge with a precondition. A sequence's `go`, a child's exit and a task's ends count as rules.
   * A precondition on an edge that `allow` lacks is a `dead-rule` too.
   */
  kind: 'unreachable' | 'dead-end' | 'dead-rule' | 'needs-attempt';
  /** The state, after those that it is nested in. A wildcard rule's is `'*'`. */
  path: StateId[];
  /** The finding in words. */
  message: string;
}

/** What `check` found. */
export interface CheckResult {
  /** Empty if all is well. */
  findings: Finding[];
  /** What the check could not see, in words, or `null` if every machine has `allow`. */
  caveat: string | null;
}

const CAVEAT =
  'Without allow(), a go() in a hook is invisible, so a state may have ways in and out that were not counted.';

/** Looks for states that nothing reaches, states with no way out, and rules that cannot fire. */
export function check<S extends StateId, T extends Types>(fsm: Inspectable<S, T>): CheckResult {
  const description = describe(fsm);
  const checker = new Checker(new Survey(description));
  checker.machine(description, graphOf(fsm), false);
  return { findings: checker.findings, caveat: isRestricted(description) ? null : CAVEAT };
}

function isRestricted({ restricted, states }: Description): boolean {
  return restricted && states.every(({ children }) => children.every(isRestricted));
}

function nodeOf(graph: Graph, described: StateId): Node {
  return graph.nodes.get(described) as Node;
}

class Checker {
  readonly findings: Finding[] = [];
  /** The states around the machine that is being checked. */
  private readonly path: StateId[] = [];

  constructor(private readonly survey: Survey) {}

  machine(machine: Description, graph: Graph, parentCanLeave: boolean): void {
    for (const state of machine.states) this.state({ machine, state }, graph, parentCanLeave);
    const routes = this.survey.routesOf(machine);
    for (const edge of machine.edges) if (edge.cause !== 'allow') this.rule(edge, routes);
    for (const state of machine.states) this.preconditions(state, graph, routes);
  }

  private state(waypoint: Waypoint, graph: Graph, parentCanLeave: boolean): void {
    const { state, name, final, children } = waypoint.state;
    const canLeave = parentCanLeave || this.survey.canLeave(waypoint);
    if (!this.survey.isReached(waypoint))
      this.add('unreachable', state, `Nothing leads to ${quote(name)}.`);
    if (!canLeave && !final) this.add('dead-end', state, `${quote(name)} has no way out.`);
    this.path.push(state);
    for (const [index, region] of regionsOf(nodeOf(graph, state)).entries())
      this.machine(children[index] as Description, region.graph, canLeave);
    this.path.pop();
  }

  private rule(edge: Edge, routes: Routes): void {
    const reason = routes.whyDead(edge);
    if (reason)
      this.add('dead-rule', edge.from, `The rule ${routes.title(edge)} can never fire: ${reason}.`);

    const sources = routes.checkedSources(edge).map((state) => routes.name(state));
    if (!sources.length) return;
    const where = edge.from === '*' ? ` in ${sources.join(', ')}` : '';
    this.add(
      'needs-attempt',
      edge.from,
      `The rule ${routes.title(edge)} meets a precondition${where}. Take that edge with attempt().`,
    );
  }

  private preconditions(
    { state: to, checkedFrom }: StateDescription,
    graph: Graph,
    routes: Routes,
  ): void {
    for (const from of checkedFrom) {
      if (
        !routes.forbids(from, to) ||
        !hasNamedCheck(graph, nodeOf(graph, from), nodeOf(graph, to))
      )
        continue;
      const title = `The precondition from ${routes.name(from)} to ${routes.name(to)}`;
      this.add('dead-rule', from, `${title} can never run: allow() has no such edge.`);
    }
  }

  private add(kind: Finding['kind'], state: StateId, message: string): void {
    this.findings.push({ kind, path: [...this.path, state], message });
  }
}
