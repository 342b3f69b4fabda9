/** What a state can be: a string, a number, or a member of an enum of either. */
export type StateId = string | number;

/** The second type argument of `createFSM` and `defineFSM`. Every member is optional. */
export interface Types {
  /** The type of `context`. */
  context?: unknown;
  /** A payload type per state, as in `{ hurt: Hit }`. */
  data?: object | undefined;
  /** A payload type per event, as in `{ jump: void; hit: Hit }`. */
  events?: object | undefined;
  /** A slip for `events`, which would turn their checking off. */
  event?: undefined;
  /** The table given to `allow`, which fills this in. */
  edges?: object | undefined;
}

/**
 * The same type, which the compiler then knows by no alias. A user's declaration files cannot name
 * an alias that only an inner module exports, so they must be made to spell it out.
 */
export type Unnamed<Type> = Type;

/** `Type`, unless `Key` is `never`. It has an alias so that a forwarded argument is inferred from. */
type LookUp<Key extends string, Type> = { [Each in Key]: Type }[Key];

/** `Type`, or `never` if `Refused`. Unlike a condition, it passes while a generic one is undecided. */
export type Unless<Refused, Type> = Unnamed<LookUp<Refused extends true ? never : 'open', Type>>;

/** No payload. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- That is how users declare it.
export type Nothing = void;

/** The declared context, or `unknown`. */
export type ContextOf<T> = Unnamed<T extends { context: infer Context } ? Context : unknown>;

/** The payload of a state. Where none at all are declared, `unknown`. */
export type DataOf<T, State> = Unnamed<
  T extends { data: infer Data } ? (State extends keyof Data ? Data[State] : undefined) : unknown
>;

/** Those of the states that can be entered without a payload. Without `data`, even generic ones. */
export type Plain<T, State> = Unnamed<
  T extends { data: infer Data }
    ? State extends keyof Data
      ? undefined extends Data[State]
        ? State
        : never
      : State
    : State
>;

/** Those of the states that take no payload at all, not even an optional one. */
type Dataless<T, State> = T extends { data: infer Data }
  ? State extends keyof Data
    ? [Data[State]] extends [Nothing]
      ? State
      : never
    : State
  : State;

/** What can be passed to a state: its payload, or nothing if it declares none. */
type Given<T, State> = T extends { data: object } ? DataOf<T, State> : undefined;

/** What every one of these functions accepts: the intersection of their parameters. */
export type Common<Functions> = Unnamed<
  [Functions] extends [(value: infer Value) => void] ? Value : never
>;

/** A payload that suits every one of the states. */
type DataForAll<T, State> = Common<State extends unknown ? (data: Given<T, State>) => void : never>;

/** `Data` comes in worked out, as the condition stays undecided for a generic payload. */
type ArgsOf<T, To, Data> = [To] extends [Plain<T, To>] ? [data?: Data] : [data: Data];

/** The arguments after a target: a payload, required exactly where one is declared. */
export type DataArgs<T, To> =
  // Always true. It makes a user's declaration files name this type, and not its private parts.
  [To] extends [unknown] ? ArgsOf<T, To, DataForAll<T, To>> : never;

/** Whether a type is a union. */
type IsUnion<All, Each = All> = Each extends unknown
  ? [All] extends [Each]
    ? false
    : true
  : never;

/** Of some states under `data`, those with a payload. One alone is not tested, as it may be generic. */
type Takers<T, Listed> =
  true extends IsUnion<Listed> ? Exclude<Listed, Dataless<T, Listed>> : Listed;

/** The arguments for `Some` of the states `To`, unless that is none or all of them. */
type ArgsOfSome<T, To, Some> = [Some] extends [never]
  ? never
  : [To] extends [Some]
    ? never
    : DataArgs<T, Some>;

/**
 * For a union such as `'idle' | 'hurt'`, the arguments of the states that take a payload. A method
 * has the others left out of `To` by `Choice`; a function that also infers `T` does not.
 */
export type MixedArgs<T, To> = Unnamed<
  T extends { data: infer Data } ? ArgsOfSome<T, To, Takers<T, Extract<To, keyof Data>>> : never
>;

/** The targets that are written in a row of `allow`. */
type OwnRow<Edges, From, List = Edges[From & keyof Edges]> = (List & readonly unknown[])[number];

/** What the row `'*'` adds to that of a state, unless that is empty. */
type SharedRow<Edges, From> = '*' extends keyof Edges
  ? [OwnRow<Edges, From>] extends [never]
    ? never
    : Exclude<OwnRow<Edges, '*'>, From>
  : never;

/** A state's targets. The condition always holds: it keeps the alias out of errors. */
type Row<Edges, From> = From extends unknown ? OwnRow<Edges, From> | SharedRow<Edges, From> : never;

/** Those of the states whose row is not empty. */
type Leavable<Edges, From> = From extends unknown
  ? [OwnRow<Edges, From>] extends [never]
    ? never
    : From
  : never;

/** The states that each of `From` either is or has an edge to. */
type ReachOfEach<Edges, From> = [From] extends [never]
  ? never
  : Common<From extends unknown ? (to: From | Row<Edges, From>) => void : never>;

/**
 * Where a hook of the states `From` may go. With several, that is also a state that each either is
 * or has an edge to, leaving out those that are never left.
 */
export type Targets<S, T, From> = Unnamed<
  T extends { edges: infer Edges }
    ? | Common<From extends unknown ? (to: Row<Edges, From>) => void : never>
      | (true extends IsUnion<From> ? ReachOfEach<Edges, Leavable<Edges, From>> : never)
    : S
>;

/** The same union without its alias, so that an error prints the members. */
type SpeltOut<Union> = Union extends unknown ? Union : never;

/**
 * `To` if it is one of `Allowed`, and otherwise the choices. `Bare` take no payload, so they
 * are left out of `To`, and a union such as `'idle' | 'hurt'` needs only the payload of `'hurt'`.
 * The outer condition always holds: it keeps the alias and its arguments out of errors.
 */
export type Choice<To, Allowed, Bare> = Unnamed<
  [Allowed] extends [unknown]
    ? // Takes a generic argument, for which a condition stays undecided.
      | (To & Allowed)
      // Infers `To` where there is only one choice, which the intersection does not.
      | (To extends Allowed ? To : NoInfer<SpeltOut<Allowed>>)
      | NoInfer<Bare>
    : never
>;

/** Whether it holds every number. `number extends` cannot tell, as that passes for any enum. */
type HasNumber<State> = `${number}` extends `${State & number}` ? true : false;

/** Whether `To` is a plain `number` and the states are not. With `string`, it may be `any`. */
type IsLoose<To, Allowed> = string extends To
  ? false
  : [HasNumber<To>, HasNumber<Allowed>] extends [true, false]
    ? true
    : false;

/** The state that a call leads to: `To`, if it is one of `Allowed`. The condition is that of `Choice`. */
export type TargetArg<To, Allowed, T> = Unnamed<
  [Allowed] extends [unknown]
    ? Unless<IsLoose<To, Allowed>, Choice<To, Allowed, Dataless<T, Allowed>>>
    : never
>;

/** `T`, or if it was left out and a context was given, the types of that context. */
export type WithContext<T, Context> = unknown extends Context
  ? T
  : T extends { context: unknown }
    ? T
    : { context: Context };

/** The arguments of `spawn`. */
export type ContextArgs<T> = Unnamed<
  T extends { context: infer Context } ? [context: Context] : [context?: unknown]
>;
