import { quote, type StateId, type Types } from '../seam/index.js';
import {
  describe,
  type Description,
  type Edge,
  type Inspectable,
  type StateDescription,
} from './describe.js';
import { causeInWords } from './words.js';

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
  return {
    findings: new Checker(description, [], false).findings(),
    caveat: isRestricted(description) ? null : CAVEAT,
  };
}

function isRestricted({ restricted, states }: Description): boolean {
  return restricted && states.every(({ children }) => children.every(isRestricted));
}

class Checker {
  private readonly states: Map<StateId | null, StateDescription>;
  private readonly edgesFrom = new Map<StateId, Edge[]>();

  constructor(
    private readonly machine: Description,
    private readonly path: readonly StateId[],
    private readonly parentCanLeave: boolean,
  ) {
    this.states = new Map(machine.states.map((state) => [state.state, state]));
    for (const edge of machine.edges)
      this.edgesFrom.set(edge.from, [...(this.edgesFrom.get(edge.from) ?? []), edge]);
  }

  findings(): Finding[] {
    const findings: Finding[] = [];
    const add = (kind: Finding['kind'], state: StateId, message: string): void => {
      findings.push({ kind, path: [...this.path, state], message });
    };
    const reached = this.reached();
    for (const { state, name, final, children } of this.machine.states) {
      const canLeave = this.parentCanLeave || this.waysOut(state).length > 0;
      if (reached && !reached.has(state))
        add('unreachable', state, `Nothing leads to ${quote(name)}.`);
      if (!canLeave && !final) add('dead-end', state, `${quote(name)} has no way out.`);
      for (const child of children)
        findings.push(...new Checker(child, [...this.path, state], canLeave).findings());
    }
    for (const edge of this.machine.edges) {
      const reason = edge.cause === 'allow' ? undefined : this.whyDead(edge);
      if (reason)
        add('dead-rule', edge.from, `The rule ${this.title(edge)} can never fire: ${reason}.`);
    }
    return findings;
  }

  /** `undefined` if the machine may start anywhere. */
  private reached(): Set<StateId | null> | undefined {
    const { initial, entries } = this.machine;
    if (!entries || (initial === null && !entries.length)) return undefined;
    const reached = new Set([initial, ...entries.map(({ to }) => to)]);
    for (const state of reached)
      if (state !== null) for (const { to } of this.waysOut(state)) reached.add(to);
    return reached;
  }

  private edgesOf(state: StateId): Edge[] {
    const wildcards =
      this.edgesFrom.get('*')?.filter(({ except }) => !except.includes(state)) ?? [];
    return [...(this.edgesFrom.get(state) ?? []), ...wildcards];
  }

  private waysOut(state: StateId): Edge[] {
    return this.edgesOf(state).filter(
      (edge) => edge.to !== state && !this.obstacle(edge, state) && !this.shadow(edge, state),
    );
  }

  private whyDead(edge: Edge): string | undefined {
    const sources =
      edge.from === '*'
        ? this.machine.states
            .map(({ state }) => state)
            .filter((state) => !edge.except.includes(state))
        : [edge.from];
    const whyNotFrom = (state: StateId): string | undefined =>
      this.obstacle(edge, state) ?? this.shadow(edge, state);
    if (!sources.every(whyNotFrom)) return undefined;
    return [...new Set(sources.map(whyNotFrom))].join(', or ') || 'it leaves out every state';
  }

  private obstacle({ to, reenter }: Edge, from: StateId): string | undefined {
    const row = this.edgesFrom.get(from)?.filter(({ cause }) => cause === 'allow') ?? [];
    if (this.states.get(to)?.enabled === false) return 'its target is disabled';
    if (to === from && !reenter) return 'it leads to the state it starts from';
    const isAllowed =
      to === from || to === null ? row.length > 0 : row.some((edge) => edge.to === to);
    return this.machine.restricted && !isAllowed ? 'allow() has no such edge' : undefined;
  }

  /** Whether a rule with no condition always gets there first. */
  private shadow(edge: Edge, from: StateId): string | undefined {
    if (edge.cause !== 'event' && edge.delay === null) return undefined;
    const rivals = this.edgesOf(from);
    const winner = rivals.find((rival, index) => {
      if (rival === edge || rival.cause !== edge.cause || rival.guarded || rival.to === null)
        return false;
      if (this.obstacle(rival, from) || this.states.get(rival.to)?.cooldown) return false;
      const isEarlier = index < rivals.indexOf(edge);
      if (edge.delay === null) return rival.event === edge.event && isEarlier;
      return (
        rival.delay !== null &&
        (rival.delay < edge.delay ||
          (rival.delay === edge.delay && rival.from === edge.from && isEarlier))
      );
    });
    return winner && `the rule ${this.title(winner)} always comes first`;
  }

  private title(edge: Edge): string {
    const name = (state: StateId | null): string =>
      quote(this.states.get(state)?.name ?? state ?? 'Default');
    const cause = causeInWords(edge);
    return `from ${name(edge.from)} to ${name(edge.to)}${cause && ` (${cause})`}`;
  }
}
