import { groupBy, quote, type StateId } from '../../seam/index.js';
import type { Description, Edge, StateDescription } from '../description.js';
import { lineTo, targetInWords, waypointsOf, type NestedWaypoint } from '../waypoints.js';
import { causeInWords } from '../words.js';
import { crossingOf, isChecked, obstacleOn, type Crossing } from './jumps.js';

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

  /** `outer` is the state that the machine is nested in. */
  constructor(
    private readonly top: Description,
    private readonly machine: Description,
    private readonly outer: NestedWaypoint | undefined,
  ) {
    const { states, edges } = machine;
    this.states = new Map(states.map((state) => [state.state, state]));
    this.order = new Map(edges.map((edge, index) => [edge, index]));
    this.edgesFrom = groupBy(edges, ({ from }) => from);
    this.wildcards = new Map(this.edgesFrom.get('*')?.map((edge) => [edge, new Set(edge.except)]));
    for (const { cause, from, to } of edges)
      if (cause === 'allow') this.allowed.set(from, (this.allowed.get(from) ?? new Set()).add(to));

    const racers = edges.filter((edge) => isInRace(edge) && isCertain(edge));
    for (const [key, rules] of groupBy(racers, ({ from, event }) => raceKey(from, event))) {
      rules.sort((a, b) => (a.delay ?? 0) - (b.delay ?? 0));
      this.races.set(key, { rules, winners: new Map() });
    }
  }

  /** The states that the machine can get to, or `undefined` if it may start anywhere. */
  reached(): Set<StateId | null> | undefined {
    const { initial, entries } = this.machine;
    if (!entries || (initial === null && !entries.length)) return undefined;
    return this.spread(new Set([initial, ...entries.map(({ to }) => to)]));
  }

  /** Adds to some states all that the machine's own edges lead to from them. */
  spread(reached: Set<StateId | null>): Set<StateId | null> {
    let wildcards = this.edgesFrom.get('*') ?? [];
    for (const state of reached) {
      if (state === null) continue;
      wildcards = wildcards.filter(({ to }) => !reached.has(to));
      for (const edge of [...(this.edgesFrom.get(state) ?? []), ...wildcards])
        if (this.leadsOut(edge, state)) reached.add(edge.to);
    }
    return reached;
  }

  /** Leaves out the jumps within the description, but takes one to outside it on trust. */
  canLeave(state: StateId): boolean {
    const leaves = (edge: Edge): boolean =>
      edge.jump
        ? !waypointsOf(this.top, edge) && !this.leavesOut(edge, state) && !this.shadow(edge, state)
        : this.leadsOut(edge, state);
    return [state, '*'].some((from) => this.edgesFrom.get(from)?.some(leaves));
  }

  /** The jumps that can be made, once for each of their sources. */
  openCrossings(): Crossing[] {
    return this.machine.edges
      .filter(({ jump }) => jump)
      .flatMap((edge) =>
        this.sourcesOf(edge).flatMap((from) =>
          this.whyNot(edge, from) ? [] : (this.crossing(edge, from) ?? []),
        ),
      );
  }

  /** The states from which a rule would run into a precondition. */
  checkedSources(edge: Edge): StateId[] {
    const checkedFrom = this.states.get(edge.to ?? this.machine.initial)?.checkedFrom;
    if (!edge.jump && !checkedFrom?.length) return [];
    return this.sourcesOf(edge).filter((from) => {
      const crossing = this.crossing(edge, from);
      const hasCheck = edge.jump ? crossing && isChecked(crossing) : checkedFrom?.includes(from);
      return hasCheck && !this.whyNot(edge, from);
    });
  }

  /** Whether `allow` rules out the edge between two different states. */
  forbids(from: StateId, to: StateId): boolean {
    return this.machine.restricted && from !== to && !this.allowed.get(from)?.has(to);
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
    return Array.from(reasons).join(', or ') || 'it leaves out every state';
  }

  title(edge: Edge): string {
    const to = edge.jump ? quote(targetInWords(this.top, edge)) : this.name(edge.to);
    const cause = causeInWords(edge);
    return `from ${this.name(edge.from)} to ${to}${cause && ` (${cause})`}`;
  }

  name(state: StateId | null): string {
    return quote(this.states.get(state)?.name ?? state ?? 'Default');
  }

  private sourcesOf(edge: Edge): StateId[] {
    if (edge.from !== '*') return [edge.from];
    const all = this.machine.states.map(({ state }) => state);
    return all.filter((state) => !this.leavesOut(edge, state));
  }

  private crossing(edge: Edge, from: StateId): Crossing | undefined {
    const state = this.states.get(from);
    if (!state || !edge.jump) return undefined;
    return crossingOf(this.top, lineTo({ machine: this.machine, state, outer: this.outer }), edge);
  }

  private leavesOut(edge: Edge, state: StateId): boolean {
    return !!this.wildcards.get(edge)?.has(state);
  }

  private leadsOut(edge: Edge, from: StateId): boolean {
    return (
      !edge.jump && edge.to !== from && !this.leavesOut(edge, from) && !this.whyNot(edge, from)
    );
  }

  private whyNot(edge: Edge, from: StateId): string | undefined {
    return this.obstacle(edge, from) ?? this.shadow(edge, from);
  }

  private obstacle(edge: Edge, from: StateId): string | undefined {
    if (edge.jump) {
      const crossing = this.crossing(edge, from);
      return crossing && obstacleOn(crossing, edge);
    }
    const { to, reenter } = edge;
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
        typeof this.states.get(rule.to)?.cooldown !== 'number' &&
        !this.states.get(rule.to)?.checkedFrom.includes(from);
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

/** A draw may come up empty, and a jump may find its target active already. */
function isCertain({ guarded, to, weighted, jump }: Edge): boolean {
  return !guarded && to !== null && !weighted && !jump;
}

/** Timers have no event, and so share one race. */
function raceKey(source: StateId, event: Edge['event']): string {
  return JSON.stringify([source, event]);
}
