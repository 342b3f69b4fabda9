import { quote, type StateId } from '../seam/index.js';
import type { Description, Edge, StateDescription } from './description.js';
import { groupBy } from './group.js';
import { causeInWords } from './words.js';

/** The rules of one source that wait for the same event, or for time, in the order they would fire. */
interface Race {
  readonly rules: Edge[];
  /** By the state that the machine is in: the first rule that nothing can stop. */
  readonly winners: Map<StateId, Edge | undefined>;
}

/** Which edges of one machine can be taken. It looks up, so that a question costs no scan. */
export class Routes {
  private readonly states: Map<StateId | null, StateDescription>;
  private readonly edgesFrom: Map<StateId, Edge[]>;
  private readonly wildcards: Map<Edge, Set<StateId>>;
  private readonly allowed = new Map<StateId, Set<StateId | null>>();
  private readonly races = new Map<string, Race>();
  private readonly order: Map<Edge, number>;

  constructor(private readonly machine: Description) {
    const { states, edges } = machine;
    this.states = new Map(states.map((state) => [state.state, state]));
    this.order = new Map(edges.map((edge, index) => [edge, index]));
    this.edgesFrom = groupBy(edges, ({ from }) => from);
    this.wildcards = new Map(this.edgesFrom.get('*')?.map((edge) => [edge, new Set(edge.except)]));
    for (const { cause, from, to } of edges)
      if (cause === 'allow') this.allowed.set(from, (this.allowed.get(from) ?? new Set()).add(to));

    const racers = edges.filter((edge) => isInRace(edge) && !edge.guarded && edge.to !== null);
    for (const [key, rules] of groupBy(racers, ({ from, event }) => raceKey(from, event))) {
      rules.sort((a, b) => (a.delay ?? 0) - (b.delay ?? 0));
      this.races.set(key, { rules, winners: new Map() });
    }
  }

  /** The states that the machine can get to, or `undefined` if it may start anywhere. */
  reached(): Set<StateId | null> | undefined {
    const { initial, entries } = this.machine;
    if (!entries || (initial === null && !entries.length)) return undefined;
    const reached = new Set([initial, ...entries.map(({ to }) => to)]);
    let wildcards = this.edgesFrom.get('*') ?? [];
    for (const state of reached) {
      if (state === null) continue;
      wildcards = wildcards.filter(({ to }) => !reached.has(to));
      for (const edge of [...(this.edgesFrom.get(state) ?? []), ...wildcards])
        if (this.leadsOut(edge, state)) reached.add(edge.to);
    }
    return reached;
  }

  canLeave(state: StateId): boolean {
    return [state, '*'].some((from) =>
      this.edgesFrom.get(from)?.some((edge) => this.leadsOut(edge, state)),
    );
  }

  /** Why a rule can never fire, or `undefined` if it can. */
  whyDead(edge: Edge): string | undefined {
    if (edge.from !== '*') return this.whyNot(edge, edge.from);
    const reasons = new Set<string>();
    for (const { state } of this.machine.states) {
      if (this.leavesOut(edge, state)) continue;
      const reason = this.whyNot(edge, state);
      if (!reason) return undefined;
      reasons.add(reason);
    }
    return [...reasons].join(', or ') || 'it leaves out every state';
  }

  title(edge: Edge): string {
    const name = (state: StateId | null): string =>
      quote(this.states.get(state)?.name ?? state ?? 'Default');
    const cause = causeInWords(edge);
    return `from ${name(edge.from)} to ${name(edge.to)}${cause && ` (${cause})`}`;
  }

  private leavesOut(edge: Edge, state: StateId): boolean {
    return !!this.wildcards.get(edge)?.has(state);
  }

  private leadsOut(edge: Edge, from: StateId): boolean {
    return edge.to !== from && !this.leavesOut(edge, from) && !this.whyNot(edge, from);
  }

  private whyNot(edge: Edge, from: StateId): string | undefined {
    return this.obstacle(edge, from) ?? this.shadow(edge, from);
  }

  private obstacle({ to, reenter }: Edge, from: StateId): string | undefined {
    if (this.states.get(to)?.enabled === false) return 'its target is disabled';
    if (to === from && !reenter) return 'it leads to the state it starts from';
    const row = this.allowed.get(from);
    const isAllowed = to === from || to === null ? !!row : row?.has(to);
    return this.machine.restricted && !isAllowed ? 'allow() has no such edge' : undefined;
  }

  /** Whether a rule with no condition always gets there first. */
  private shadow(edge: Edge, from: StateId): string | undefined {
    if (!isInRace(edge)) return undefined;
    const winner = [from, '*']
      .map((source) => this.winner(raceKey(source, edge.event), from))
      .find((rival) => rival && this.beats(rival, edge));
    return winner && `the rule ${this.title(winner)} always comes first`;
  }

  private winner(key: string, from: StateId): Edge | undefined {
    const race = this.races.get(key);
    if (race && !race.winners.has(from)) {
      const isSure = (rule: Edge): boolean =>
        !this.leavesOut(rule, from) &&
        !this.obstacle(rule, from) &&
        !this.states.get(rule.to)?.cooldown;
      race.winners.set(from, race.rules.find(isSure));
    }
    return race?.winners.get(from);
  }

  private beats(rival: Edge, edge: Edge): boolean {
    if (rival.delay !== edge.delay) return (rival.delay ?? 0) < (edge.delay ?? 0);
    // A state's own rule takes an event before a wildcard. Between their timers, a tie is no win.
    if (rival.from !== edge.from) return edge.cause === 'event' && edge.from === '*';
    return (this.order.get(rival) ?? 0) < (this.order.get(edge) ?? 0);
  }
}

function isInRace({ cause, delay }: Edge): boolean {
  return cause === 'event' || delay !== null;
}

/** Timers have no event, and so share one race. */
function raceKey(source: StateId, event: Edge['event']): string {
  return JSON.stringify([source, event]);
}
