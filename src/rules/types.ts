import type { Common, DataOf, Plain, Public, StateId, Targets, Types } from '../seam/index.js';

/** Where a rule holds: one state, several, or a wildcard, which is `'*'` or `{ except }`. */
export type From<S> = S | readonly S[] | '*' | { readonly except: readonly S[] };

/** The states that a `from` names. A wildcard names none. */
type Named<F> = F extends readonly (infer State)[] ? State : F extends '*' | object ? never : F;

/** The states that a `from` covers. */
type Sources<S, F> = F extends '*'
  ? S
  : F extends { except: readonly (infer Excepted)[] }
    ? Exclude<S, Excepted>
    : Named<F>;

/** The states that each source either is or has an edge to. */
type ReachOfAll<S, T, Source> = Common<
  Source extends unknown ? (to: Source | Targets<S, T, Source>) => void : never
>;

/** Where a rule may lead. */
type Reach<S, T, F> = [Named<F>] extends [never] ? S : ReachOfAll<S, T, Named<F>>;

/** The declared events, or any string. */
export type EventOf<T> = T extends { events: infer Events }
  ? keyof Events & (string | number)
  : string;

/** The payload of an event. */
type PayloadOf<T, Event> = T extends { events: infer Events }
  ? Event extends keyof Events
    ? Events[Event]
    : unknown
  : unknown;

/** The events that can be sent without a payload. Naming them makes a typo's error list them. */
export type SilentEvent<T, Event = EventOf<T>> = Event extends unknown
  ? undefined extends PayloadOf<T, Event>
    ? Event
    : never
  : never;

/** A payload that suits every one of the events. */
type PayloadForAll<T, Event> = Common<
  Event extends unknown ? (payload: PayloadOf<T, Event>) => void : never
>;

/** The arguments after an event's name: a payload, required exactly where one is declared. */
export type PayloadArgs<T, Event> =
  undefined extends PayloadForAll<T, Event>
    ? [payload?: PayloadForAll<T, Event>]
    : [payload: PayloadForAll<T, Event>];

// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- Events without a payload are declared as `void`.
type Nothing = void;

/** Those of the states that declare no data, or data that the payload fits. */
type Accepting<T, State, Payload> = State extends unknown
  ? [DataOf<T, State>] extends [undefined]
    ? State
    : [Exclude<Payload, Nothing> | (undefined extends Payload ? undefined : never)] extends [
          DataOf<T, State>,
        ]
      ? State
      : never
  : never;

/** The visit that a rule's guard and callback get. */
type VisitFrom<S extends StateId, T extends Types, F> = Public.Visit<
  S,
  T,
  Extract<Sources<S, F>, S>
>;

/** What a guard returns. It may be missing, as in `target?.alive`. */
type Verdict = boolean | null | undefined;

/** The options of `after` and `onEvent`. `Args` is what their guard gets. */
interface RuleOptions<Args extends unknown[]> {
  /** The rule acts only if this holds. */
  if?: (...args: Args) => Verdict;
  /** Exit and enter again if the target is the current state. Implied if that is the only source. */
  reenter?: boolean;
  /** Names the rule in diagrams, traces and explanations. */
  label?: string;
}

/** A machine's table of transitions. Each line reads: from, cause, to. */
export interface Rules<S extends StateId = StateId, T extends Types = Types> {
  /** Polled at the start of each tick. Wildcards come first, and the first true rule wins. */
  when<const F extends From<S>>(
    from: F,
    guard: (visit: VisitFrom<S, T, NoInfer<F>>) => Verdict,
    to: Plain<T, Reach<S, T, NoInfer<F>>>,
    options?: { label?: string },
  ): this;
  /** Acts at the end of the tick in which `delay` has passed. A callback runs once per visit. */
  after<const F extends From<S>>(
    from: F,
    delay: number | ((visit: VisitFrom<S, T, NoInfer<F>>) => number),
    to: Plain<T, Reach<S, T, NoInfer<F>>> | Public.MaybeAsync<[visit: VisitFrom<S, T, NoInfer<F>>]>,
    options?: RuleOptions<[visit: VisitFrom<S, T, NoInfer<F>>]>,
  ): this;
  /** Acts on `send`. The state's own rules come first, and the payload becomes the target's `data`. */
  onEvent<const F extends From<S>, Event extends EventOf<T>>(
    from: F,
    name: Event,
    to:
      | Accepting<T, Reach<S, T, NoInfer<F>>, PayloadOf<T, NoInfer<Event>>>
      | Public.MaybeAsync<
          [visit: VisitFrom<S, T, NoInfer<F>>, payload: PayloadOf<T, NoInfer<Event>>]
        >,
    options?: RuleOptions<
      [visit: VisitFrom<S, T, NoInfer<F>>, payload: PayloadOf<T, NoInfer<Event>>]
    >,
  ): this;
}
