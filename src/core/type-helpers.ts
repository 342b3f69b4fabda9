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

/** A payload that suits every one of the states. */
export type DataForAll<T, State> = (
  State extends unknown ? (data: Given<T, State>) => void : never
) extends (data: infer Data) => void
  ? Data
  : never;

/** The arguments after a target: a payload, required exactly where one is declared. */
export type DataArgs<T, To> = [To] extends [Plain<T, To>]
  ? [data?: DataForAll<T, To>]
  : [data: DataForAll<T, To>];

/** The states that some of `From` have no edge to. */
export type Barred<S, T, From> = T extends { edges: infer Edges }
  ? From extends keyof Edges
    ? Edges[From] extends readonly (infer To)[]
      ? Exclude<S, To>
      : never
    : never
  : never;

/** The states that all of `From` have an edge to. */
export type Targets<S, T, From> = Exclude<S, Barred<S, T, From>>;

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
