import { quote, type StateId, type Types } from '../../seam/index.js';
import { describe, type Inspectable } from '../describe.js';
import type { Description, Edge } from '../description.js';
import type { Waypoint } from '../waypoints.js';
import type { Routes } from './routes.js';
import { Survey } from './survey.js';

/** One thing that looks like a mistake. */
export interface Finding {
  /**
   * A state that nothing reaches, a state with no way out, a rule that can never fire, or one that
   * would take an edge with a precondition. A sequence's `go` and a child's exit count as rules.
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
  checker.machine(description, false);
  return { findings: checker.findings, caveat: isRestricted(description) ? null : CAVEAT };
}

function isRestricted({ restricted, states }: Description): boolean {
  return restricted && states.every(({ children }) => children.every(isRestricted));
}

class Checker {
  readonly findings: Finding[] = [];
  /** The states around the machine that is being checked. */
  private readonly path: StateId[] = [];

  constructor(private readonly survey: Survey) {}

  machine(machine: Description, parentCanLeave: boolean): void {
    for (const state of machine.states) this.state({ machine, state }, parentCanLeave);
    for (const edge of machine.edges)
      if (edge.cause !== 'allow') this.rule(edge, this.survey.routesOf(machine));
  }

  private state(waypoint: Waypoint, parentCanLeave: boolean): void {
    const { state, name, final, children } = waypoint.state;
    const canLeave = parentCanLeave || this.survey.canLeave(waypoint);
    if (!this.survey.isReached(waypoint))
      this.add('unreachable', state, `Nothing leads to ${quote(name)}.`);
    if (!canLeave && !final) this.add('dead-end', state, `${quote(name)} has no way out.`);
    this.path.push(state);
    for (const child of children) this.machine(child, canLeave);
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

  private add(kind: Finding['kind'], state: StateId, message: string): void {
    this.findings.push({ kind, path: [...this.path, state], message });
  }
}
