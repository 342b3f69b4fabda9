/** What a state can be: a string, a number, or a member of an enum of either. */
export type StateId = string | number;

/** The second type argument of `createFSM` and `defineFSM`. Every member is optional. */
export interface Types {
  /** The type of `context`. */
  context?: unknown;
  /** A payload type per state, as in `{ hurt: Hit }`. */
  data?: object;
  /** A payload type per event, as in `{ jump: void; hit: Hit }`. */
  events?: object;
  /** The table given to `allow`, which fills this in. */
  edges?: object;
}

/** The declared context, or `unknown`. */
export type ContextOf<T> = T extends { context: infer Context } ? Context : unknown;

/** The payload of a state. Where none at all are declared, `unknown`. */
export type DataOf<T, State> = T extends { data: infer Data }
  ? State extends keyof Data
    ? Data[State]
    : undefined
  : unknown;

/** Those of the states that can be entered without a payload. */
export type Plain<T, State> = State extends unknown
  ? undefined extends DataOf<T, State>
    ? State
    : never
  : never;

/** What can be passed to a state: its payload, or nothing if it declares none. */
type Given<T, State> = T extends { data: object } ? DataOf<T, State> : undefined;

/** What every one of these functions accepts: the intersection of their parameters. */
export type Common<Functions> = [Functions] extends [(value: infer Value) => void] ? Value : never;

/** A payload that suits every one of the states. */
type DataForAll<T, State> = Common<State extends unknown ? (data: Given<T, State>) => void : never>;

/** The arguments after a target: a payload, required exactly where one is declared. */
export type DataArgs<T, To> = [To] extends [Plain<T, To>]
  ? [data?: DataForAll<T, To>]
  : [data: DataForAll<T, To>];

/** The targets in a state's row of `allow`. */
type Row<Edges, From> = Edges[From & keyof Edges] extends readonly (infer To)[] ? To : never;

/** The states that all of `From` have an edge to. */
export type Targets<S, T, From> = T extends { edges: infer Edges }
  ? Common<From extends unknown ? (to: Row<Edges, From>) => void : never>
  : S;

/** `To` if it is one of `Allowed`. The second half makes a typo's error list the choices. */
export type Target<To, Allowed, T> = (To & Allowed) | NoInfer<Plain<T, Allowed>>;

/** A table with a row for every state and for nothing else. */
export type ExactRows<S extends StateId, Edges> = Edges &
  Record<Exclude<keyof Edges, S | `${S}`>, never>;

/** `T`, or if it was left out and a context was given, the types of that context. */
export type WithContext<T, Context> = unknown extends Context
  ? T
  : T extends { context: unknown }
    ? T
    : { context: Context };

/** The arguments of `spawn`. */
export type ContextArgs<T> = T extends { context: infer Context }
  ? [context: Context]
  : [context?: unknown];
