import { quote, type StateId, type Types } from '../seam/index.js';
import { describe, type Inspectable } from './describe.js';
import type { Description } from './description.js';
import { Routes } from './routes.js';

/** One thing that looks like a mistake. */
export interface Finding {
  /** A state that nothing reaches, a state with no way out, or a rule that can never fire. */
  kind: 'unreachable' | 'dead-end' | 'dead-rule';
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

/** Looks for states that nothing reaches, states with no way out, and rules that can never fire. */
export function check<S extends StateId, T extends Types>(fsm: Inspectable<S, T>): CheckResult {
  const description = describe(fsm);
  const checker = new Checker();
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

  machine(machine: Description, parentCanLeave: boolean): void {
    const routes = new Routes(machine);
    const reached = routes.reached();
    for (const { state, name, final, children } of machine.states) {
      const canLeave = parentCanLeave || routes.canLeave(state);
      if (reached && !reached.has(state))
        this.add('unreachable', state, `Nothing leads to ${quote(name)}.`);
      if (!canLeave && !final) this.add('dead-end', state, `${quote(name)} has no way out.`);
      this.path.push(state);
      for (const child of children) this.machine(child, canLeave);
      this.path.pop();
    }
    for (const edge of machine.edges) {
      const reason = edge.cause === 'allow' ? undefined : routes.whyDead(edge);
      if (reason)
        this.add(
          'dead-rule',
          edge.from,
          `The rule ${routes.title(edge)} can never fire: ${reason}.`,
        );
    }
  }

  private add(kind: Finding['kind'], state: StateId, message: string): void {
    this.findings.push({ kind, path: [...this.path, state], message });
  }
}
