import type { EventOf } from '../events/internal.js';
import type {
  Choice,
  Common,
  DataArgs,
  DataOf,
  Nothing,
  Plain,
  Public,
  StateId,
  TargetArg,
  Targets,
  Types,
} from '../seam/index.js';
import type { StateOf, Weighted } from '../targets/internal.js';

/** Where a rule holds: one state, several, or a wildcard, which is `'*'` or `{ except }`. */
type From<S> = S | readonly S[] | '*' | { readonly except: readonly S[] };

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

/** Where a rule may lead. Without a table that is anywhere, even among generic states. */
type Reach<S, T, F> = T extends { edges: unknown }
  ? [Named<F>] extends [never]
    ? S
    : ReachOfAll<S, T, Named<F>>
  : S;

/** The payload of an event. */
type PayloadOf<T, Event> = T extends { events: infer Events }
  ? Event extends keyof Events
    ? Events[Event]
    : unknown
  : unknown;

/** The events that can be sent without a payload. */
type SilentEvent<T, Event = EventOf<T>> = Event extends unknown
  ? undefined extends PayloadOf<T, Event>
    ? Event
    : never
  : never;

/** The event that a call names: `Event`, if it is declared. */
export type NamedEvent<T, Event> = Choice<Event, EventOf<T>, SilentEvent<T>>;

/** A payload that suits every one of the events. */
type PayloadForAll<T, Event> = Common<
  Event extends unknown ? (payload: PayloadOf<T, Event>) => void : never
>;

/** `Payload` comes in worked out, as the condition stays undecided for a generic one. */
type ArgsOf<Payload> = undefined extends Payload ? [payload?: Payload] : [payload: Payload];

/** The arguments after an event's name: a payload, required exactly where one is declared. */
export type PayloadArgs<T, Event> = ArgsOf<PayloadForAll<T, Event>>;

/** The payload as a state gets it: `undefined` in place of `void`. */
type Delivered<Payload> =
  Exclude<Payload, Nothing> | (undefined extends Payload ? undefined : never);

/** The state, if it takes no data or the payload fits. Only the first test decides a generic one. */
type IfFits<State, Data, Payload> = { value: Payload } extends { value: Data }
  ? State
  : [Data] extends [undefined]
    ? State
    : [Delivered<Payload>] extends [Data]
      ? State
      : never;

/** Those of the states that an event with this payload can lead to. */
type Accepting<T, State, Payload> = T extends { data: unknown }
  ? State extends unknown
    ? IfFits<State, DataOf<T, State>, Payload>
    : never
  : State;

/** Whether `To` can be reached but for the payload. It is all of `StateId` for a callback. */
type IsMisfit<To, Reached, Fitting> = StateId extends To
  ? false
  : [To] extends [Fitting]
    ? false
    : [To] extends [Reached]
      ? true
      : false;

/** Where an event leads: to one of `Fitting`, or to an `Other`. A misfit's error says what is wrong. */
type Destination<T, To, Reached, Fitting, Other> =
  | (To & Fitting)
  | (IsMisfit<To, Reached, Fitting> extends true
      ? To & { "the event's payload does not fit": DataOf<T, NoInfer<To>> }
      : Fitting | Other);

/** The visit that a rule's guard and callback get. */
type VisitFrom<S extends StateId, T extends Types, F> = Public.HookVisit<
  S,
  T,
  Extract<Sources<S, F>, S>
>;

/** The targets of `weighted` and `stateOf` that a rule with this payload can lead to. */
type Indirect<S extends StateId, T extends Types, F, Payload> =
  | Weighted<Accepting<T, Reach<S, T, F>, Payload> & StateId, VisitFrom<S, T, F>>
  | StateOf<Delivered<Payload>>
  | StateOf<never, undefined>;

/** The target of a rule that has the option `data`. */
type Receiver<S extends StateId, T extends Types, F, To> =
  | TargetArg<To, Reach<S, T, F>, T>
  | Weighted<Reach<S, T, F> & StateId, VisitFrom<S, T, F>>
  | StateOf<never>;

/** The data that such a target takes. */
type Received<T, To> = [To] extends [StateOf<infer Data>]
  ? Data
  : DataArgs<T, To extends Weighted<infer Among, never> ? Among : To>[0];

/** What a guard returns. It may be missing, as in `target?.alive`. */
type Verdict = boolean | null | undefined;

/** The options of `after` and `onEvent`. `Args` is what their guard gets. */
// A user's declaration files can spell out an alias, but not an interface.
type RuleOptions<Args extends unknown[]> = {
  /** The rule acts only if this holds. */
  if?: (...args: Args) => Verdict;
  /** Exit and enter again if the target is the current state. Implied if that is the only source. */
  reenter?: boolean;
  /** Names the rule in diagrams, traces and explanations. */
  label?: string;
};

/** Keeps options with `data` out of the forms that do not check it. */
type NoData = { data?: never };

/** `Options` with the function `data`. `Key` is inferred: the options that a call has. */
type WithData<Options, Args extends unknown[], Data, Key extends PropertyKey> = NoInfer<
  Options & {
    /** Gives the target's data, once the change is accepted. It gets what the guard gets. */
    data: (...args: Args) => Data;
  }
> & { [Name in Key]?: Name extends keyof Options | 'data' ? unknown : never };

/** Makes a call without `data` too short for a form, which the compiler then leaves out of errors. */
type OnlyWithData<Key> = 'data' extends Key ? [] : [never];

/** A machine's table of transitions. Each line reads: from, cause, to. */
export interface Rules<S extends StateId = StateId, T extends Types = Types> {
  /** Polled at the start of each tick. The option `data` gives the target's data. */
  when<const F extends From<S>, To extends StateId | object, Key extends PropertyKey>(
    from: F,
    guard: (visit: VisitFrom<S, T, NoInfer<F>>) => Verdict,
    to: Receiver<S, T, NoInfer<F>, To>,
    options: WithData<
      { label?: string },
      [visit: VisitFrom<S, T, NoInfer<F>>],
      Received<T, To>,
      Key
    >,
    ...none: OnlyWithData<Key>
  ): this;
  /** Polled at the start of each tick. Wildcards come first, and the first true rule wins. */
  when<const F extends From<S>>(
    from: F,
    guard: (visit: VisitFrom<S, T, NoInfer<F>>) => Verdict,
    to: Plain<T, Reach<S, T, NoInfer<F>>> | Indirect<S, T, NoInfer<F>, undefined>,
    options?: { label?: string } & NoData,
  ): this;
  /** Acts once `delay` has passed. The option `data` gives the target's data. */
  after<const F extends From<S>, To extends StateId | object, Key extends PropertyKey>(
    from: F,
    delay: number | ((visit: VisitFrom<S, T, NoInfer<F>>) => number),
    to: Receiver<S, T, NoInfer<F>, To>,
    options: WithData<
      RuleOptions<[visit: VisitFrom<S, T, NoInfer<F>>]>,
      [visit: VisitFrom<S, T, NoInfer<F>>],
      Received<T, To>,
      Key
    >,
    ...none: OnlyWithData<Key>
  ): this;
  /** Acts at the end of the tick in which `delay` has passed. A callback runs once per visit. */
  after<const F extends From<S>>(
    from: F,
    delay: number | ((visit: VisitFrom<S, T, NoInfer<F>>) => number),
    to:
      | Plain<T, Reach<S, T, NoInfer<F>>>
      | Indirect<S, T, NoInfer<F>, undefined>
      | Public.MaybeAsync<[visit: VisitFrom<S, T, NoInfer<F>>]>,
    options?: RuleOptions<[visit: VisitFrom<S, T, NoInfer<F>>]> & NoData,
  ): this;
  /** Acts on `send`. The option `data` gives the target's data, in place of the payload. */
  onEvent<
    const F extends From<S>,
    Event extends EventOf<T>,
    To extends StateId | object,
    Key extends PropertyKey,
  >(
    from: F,
    name: Event,
    to: Receiver<S, T, NoInfer<F>, To>,
    options: WithData<
      RuleOptions<[visit: VisitFrom<S, T, NoInfer<F>>, payload: PayloadOf<T, NoInfer<Event>>]>,
      [visit: VisitFrom<S, T, NoInfer<F>>, payload: PayloadOf<T, NoInfer<Event>>],
      Received<T, To>,
      Key
    >,
    ...none: OnlyWithData<Key>
  ): this;
  /** Acts on `send`. The state's own rules come first, and the payload becomes the target's `data`. */
  onEvent<const F extends From<S>, Event extends EventOf<T>, To extends StateId = StateId>(
    from: F,
    name: Event,
    to: Destination<
      T,
      To,
      Reach<S, T, NoInfer<F>>,
      Accepting<T, Reach<S, T, NoInfer<F>>, PayloadOf<T, NoInfer<Event>>>,
      | Indirect<S, T, NoInfer<F>, PayloadOf<T, NoInfer<Event>>>
      | Public.MaybeAsync<
          [visit: VisitFrom<S, T, NoInfer<F>>, payload: PayloadOf<T, NoInfer<Event>>]
        >
    >,
    options?: RuleOptions<
      [visit: VisitFrom<S, T, NoInfer<F>>, payload: PayloadOf<T, NoInfer<Event>>]
    > &
      NoData,
  ): this;
  /**
   * Takes away these states' own rules, or only those for `event`, which they then no longer take
   * by a wildcard either. Otherwise only `off('*')` touches wildcards.
   */
  off(from: From<S>, event?: EventOf<T>): this;
}
