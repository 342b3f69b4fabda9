import type {
  ContextArgs,
  ContextOf,
  DataArgs,
  DataOf,
  Plain,
  StateId,
  TargetArg,
  Targets,
  Types,
  Unless,
  Unnamed,
} from './type-helpers.js';

/** Any function. Unlike a signature, it does not make the compiler work out what one returns. */
type AnyFunction = CallableFunction;

/** A function that a namespace adds to an enum. Inferring from its name keeps it out of `S`. */
type Helper<S extends StateId> = AnyFunction | (AnyFunction & { name: `${S}` });

/** The options of `createFSM` and `defineFSM`. */
export interface Options<S extends StateId = StateId, T extends Types = Types> {
  /** Where the first `update` or `go` starts. It cannot be a state that needs data. */
  initial?: NoInfer<Plain<T, S>>;
  /** An array or an enum object. It closes the set at run time, and names numeric states. */
  states?:
    | readonly S[]
    // Unlike `string`, this key skips the names that a numeric enum keeps under its numbers.
    | Readonly<Record<string & {}, S | Helper<S>>>
    | NoInfer<Readonly<Record<string, S | string>>>;
  /** Begins every error message. */
  name?: string;
  /** Gets what hooks and listeners throw, which is otherwise thrown from the outer call. */
  onError?: (error: unknown, machine: NoInfer<Machine<S, T>>) => void;
}

/** What every hook is given. `K` is the state that the hook is bound to. */
interface Stay<S extends StateId, T extends Types, K extends S> {
  /** The machine itself. Unlike the visit's `go`, its methods always act. */
  readonly machine: Machine<S, T>;
  /** The machine's context. */
  readonly context: ContextOf<T>;
  /** The state that this is a stay in. */
  readonly state: K;
  /** The payload that the state was entered with. */
  readonly data: DataOf<T, K>;
  /** The sum of the `dt`s of this stay. */
  readonly time: number;
  /** Aborts when a visit is left, and when a departure arrives or is cut short. */
  readonly signal: AbortSignal;
}

/** A visit's `go`. Declared as a method, it lets a hook that knows no edges take any visit. */
interface Leaving<S extends StateId, T extends Types, K extends S> {
  go<To extends StateId>(to: TargetArg<To, Targets<S, T, K>, T>, ...data: DataArgs<T, To>): boolean;
}

/** One stay in one state, as enter and update hooks get it. It dies when the state is left. */
export interface Visit<
  S extends StateId = StateId,
  T extends Types = Types,
  K extends S = S,
> extends Stay<S, T, K> {
  /** The state before, or `undefined` at the start. */
  readonly from: S | undefined;
  /** The `dt` of the latest tick, or 0 before the first. */
  readonly dt: number;
  /** Whether an async enter hook is still running. */
  readonly entering: boolean;
  /** Leaves the state. Judged at once, and `false` once it has worked or the visit has ended. */
  readonly go: Leaving<S, T, K>['go'];
}

/** The end of a stay, as exit hooks get it. */
export interface Departure<
  S extends StateId = StateId,
  T extends Types = Types,
  K extends S = S,
> extends Stay<S, T, K> {
  /** The destination, or `undefined` at a stop. */
  readonly to: S | undefined;
}

/** A member for each of the states `K`, so that testing `state` narrows `data`. */
type Pairs<T, K> = T extends { data: object }
  ? K extends unknown
    ? { readonly state: K; readonly data: DataOf<T, K> }
    : never
  : unknown;

/** A visit as hooks get it. `Visit` itself is no union, which would break `go` and generics. */
export type HookVisit<S extends StateId, T extends Types, K extends S = S> = Unnamed<
  Visit<S, T, K> & Pairs<T, K>
>;

/** A departure as hooks get it. */
export type HookDeparture<S extends StateId, T extends Types, K extends S> = Unnamed<
  Departure<S, T, K> & Pairs<T, K>
>;

/** A hook that may be async. A union, as `void | Promise` would make the compiler chase its result. */
export type MaybeAsync<Args extends unknown[]> = Unnamed<
  ((...args: Args) => void) | ((...args: Args) => Promise<void>)
>;

/** The hooks of the state `K`. */
export interface Hooks<S extends StateId = StateId, T extends Types = Types, K extends S = S> {
  /** Runs on arrival. If async, it goes on beside the updates. */
  enter?: MaybeAsync<[visit: HookVisit<S, T, K>]> | undefined;
  /** Runs on each tick. It must not be async. */
  update?: ((visit: HookVisit<S, T, K>) => void) | undefined;
  /** Runs on leaving. If async, the change waits for it. */
  exit?: MaybeAsync<[departure: HookDeparture<S, T, K>]> | undefined;
}

/** A machine that runs. */
export interface Machine<S extends StateId = StateId, T extends Types = Types> {
  /** The current state: `initial` before the start, the last one after a stop. */
  readonly state: S;
  /** The state before this one, or `undefined` at the start. */
  readonly previous: S | undefined;
  /** The sum of the `dt`s in this state. */
  readonly time: number;
  /** The context that the machine was made with. */
  readonly context: ContextOf<T>;
  /** Whether it has started and not stopped. */
  readonly running: boolean;
  /** The destination, while an async exit is under way. */
  readonly pending: S | undefined;
  /** Starts in `state`, else where it last began, else in `initial`. Does nothing if it runs. */
  start<To extends StateId = never>(state?: TargetArg<To, S, T>, ...data: DataArgs<T, To>): this;
  /** Runs the exit hooks without waiting for them. Only `start` wakes the machine again. */
  stop(): void;
  /** Stops, and forgets all that has happened, so that it runs like a new machine. Listeners stay. */
  reset(): this;
  /** One tick. Without `dt`, time counts ticks. */
  update(dt?: number): void;
  /** Changes state, or returns `false`. During a step it is queued, and `true` means only that. */
  go<To extends StateId>(to: TargetArg<To, S, T>, ...data: DataArgs<T, To>): boolean;
  /** As `go`, but also exits and enters when the machine is already there. */
  reenter<To extends StateId>(to: TargetArg<To, S, T>, ...data: DataArgs<T, To>): boolean;
  /** Whether the current state is one of these. */
  is(...states: S[]): boolean;
  /** The payload of `state` if the machine is in it, and otherwise `undefined`. */
  dataIn<K extends S>(state: K): DataOf<T, K> | undefined;
  /** Whether `go(to)` would be accepted: during an async exit, from the destination. */
  can(to: S): boolean;
  /** Hears every change, until the returned function is called. Start and stop are `undefined`. */
  onChange(listener: (to: S | undefined, from: S | undefined) => void): () => void;
  /** Resolves when no async hook of the current state or change is running. */
  settled(): Promise<void>;
  /** How it stands, for logs and test output. It is no save. Without `initial`, it begins with no state. */
  toJSON(): { state: S | undefined; data: unknown; time: number; running: boolean };
}

/** One state, several, `'*'` for every state, or all but those of `except`. */
export type States<K, Except = K> = Unnamed<
  K | readonly K[] | '*' | { readonly except: readonly Except[] }
>;

/**
 * The states that a `States` covers. Without `except`, it is decided even for generic ones.
 * A list that may hold any state, such as a `State[]`, rules none out.
 */
export type Selected<K, Except> = Unnamed<
  [Except] extends [never] ? K : [K] extends [Except] ? K : Exclude<K, Except>
>;

/** What is given to work that may outlast a visit. Its `signal` is its own. */
export type Scope<S extends StateId, T extends Types, K extends S> = Unnamed<
  Pick<Visit<S, T, K>, 'machine' | 'context' | 'state' | 'data' | 'from' | 'signal'> & Pairs<T, K>
>;

/** No type at all. In a union, it has `Type` inferred from the argument. */
type Inferring<Type> = Type extends never ? Type : never;

/** A hook by position, which may follow an enter hook but not an object of hooks. */
type AfterEnter<First, Hook> = Unless<
  [First] extends [AnyFunction | undefined] ? false : true,
  Hook
>;

/** The methods that `FSM` and `Definition` share. */
interface Describing<S extends StateId, T extends Types> {
  /** The enabled states known so far, in order. */
  readonly states: S[];
  /** Adds hooks, as an object or as `enter, update, exit`. They run in the order bound. */
  // One signature, as overloads cannot be called on a `Having`.
  on<K extends S = S, Except extends S = never, First = undefined>(
    state: States<K, Except>,
    hooks:
      | Hooks<S, T, NoInfer<Selected<K, Except>>>
      | Hooks<S, T, NoInfer<Selected<K, Except>>>['enter']
      | Inferring<First>,
    update?: AfterEnter<First, Hooks<S, T, NoInfer<Selected<K, Except>>>['update']>,
    exit?: AfterEnter<First, Hooks<S, T, NoInfer<Selected<K, Except>>>['exit']>,
  ): this;
  /** Adds hooks to every state at once, so that a new state needs a row. `{}` is a row. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- With `S` itself, `FSM<State>` is no `FSM`.
  onEach<Every extends S = S>(table: NoInfer<{ [K in Every]: Hooks<S, T, K> }>): this;
  /** Takes these hooks off, or all that `on` gave the state. */
  off<K extends S = S, Except extends S = never>(
    state: States<K, Except>,
    hooks?: Hooks<S, T, NoInfer<Selected<K, Except>>>,
  ): this;
  /** Closes a state to entry. A machine that is already there leaves as usual. */
  disable(state: States<S>): this;
  /** Opens a disabled state again. */
  enable(state: States<S>): this;
  /** Drops all that was bound: hooks, edges, `disable`, and what extras added. Listeners stay. */
  clear(): this;
}

/** A table with a row for every state, perhaps one for `'*'`, and none for anything else. */
type ExactRows<S extends StateId, Edges> = Edges & {
  [Key in Exclude<keyof Edges, S | `${S}`>]: Key extends '*' ? readonly S[] : never;
};

/** One machine, described and run through the same object. */
export interface FSM<S extends StateId = StateId, T extends Types = Types>
  extends Machine<S, T>, Describing<S, T> {
  /**
   * Sets the legal edges, one row for every state. A row `'*'` adds to all that are not empty.
   * Chain `on` after it to have them checked.
   */
  allow<const Edges extends Record<S, readonly S[]>>(
    edges: ExactRows<S, Edges>,
  ): FSM<S, Omit<T, 'edges'> & { edges: Edges }>;
}

/** A description that many machines share. A change to it changes them all. */
export interface Definition<
  S extends StateId = StateId,
  T extends Types = Types,
> extends Describing<S, T> {
  /**
   * Sets the legal edges, one row for every state. A row `'*'` adds to all that are not empty.
   * Chain `on` after it to have them checked.
   */
  allow<const Edges extends Record<S, readonly S[]>>(
    edges: ExactRows<S, Edges>,
  ): Definition<S, Omit<T, 'edges'> & { edges: Edges }>;
  /** Makes a machine. It starts on its first `update` or `go`. */
  spawn(...context: ContextArgs<T>): Machine<S, T>;
}

/**
 * The parameter of a helper that serves many kinds of machine: any `FSM` or `Definition` that has
 * the states `Needed` and fits `T`. `S` stands for its other states.
 *
 * @example
 * function addStun<S extends string>(fsm: Having<'stun', S, { context: Body }>, back: NoInfer<S>) {
 *   rules(fsm).after('stun', 0.5, back);
 * }
 */
export type Having<Needed extends StateId, S extends StateId, T extends Types = Types> = (
  FSM<S | Needed, T> | Definition<S | Needed, T>
) & {
  // A property, unlike a method, is compared strictly, so a machine without the state fails here.
  disable: (state: Needed) => unknown;
};

/** Any machine or definition, whatever its states and types. */
type Subject = Pick<Machine, 'state'> | Pick<Definition, 'states'>;

/** The states and the types of a machine or a definition. */
type PartsOf<F> =
  F extends FSM<infer S, infer T>
    ? { states: S; types: T }
    : F extends Definition<infer S, infer T>
      ? { states: S; types: T }
      : F extends Machine<infer S, infer T>
        ? { states: S; types: T }
        : never;

/**
 * What the hooks of a machine's state `K` get, or without `K` those of any of its states.
 *
 * @example
 * function steer({ context, go }: VisitOf<typeof player, State.Run>) {}
 */
export type VisitOf<
  F extends Subject,
  K extends PartsOf<F>['states'] = PartsOf<F>['states'],
> = HookVisit<PartsOf<F>['states'], PartsOf<F>['types'], K>;

/**
 * The hooks of a machine's state `K`, for a state in a file of its own. Bind them in a statement
 * after the one that declares the machine, whose type cannot depend on itself.
 *
 * @example
 * export const dash: HooksOf<typeof player, State.Dash> = { update({ go }) {} };
 */
export type HooksOf<F extends Subject, K extends PartsOf<F>['states']> = Hooks<
  PartsOf<F>['states'],
  PartsOf<F>['types'],
  K
>;
