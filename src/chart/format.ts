/** A machine as plain data: what `parseTable` and `parseChart` give, and `loadChart` takes. */
export interface Chart {
  /** For editors: where the package's `chart.schema.json` is. */
  $schema?: string;
  /** The version of the format. */
  version: 1;
  /** Used if the machine has no `initial` option. */
  initial?: string;
  /** By name. `"*"` holds what applies to every state. */
  states: Record<string, ChartState>;
  /** For editors, such as where they draw each state. `loadChart` ignores it. */
  layout?: object;
}

/** One state of a chart. */
export interface ChartState {
  /** A hex colour or a colour's name, for diagrams and debug drawing. */
  color?: string;
  /** The actions to run on entry. */
  enter?: string[];
  /** The actions to run on each tick. */
  update?: string[];
  /** The actions to run on leaving. */
  exit?: string[];
  /** Tried in order. */
  rules?: ChartRule[];
  /** Nested machines. Several are parallel regions. */
  children?: ChartChild[];
}

/** A transition. A target is a state's name, a path such as `phase3/staggered` or `/dead`, `Default` or `Remain`. */
export type ChartRule =
  | { when: string; to: string; else?: string; label?: string }
  | { switch: string; cases: Record<string, string>; label?: string }
  | { after: number; to: string; if?: string; reenter?: boolean; label?: string }
  | { event: string; to: string; if?: string; reenter?: boolean; label?: string };

/** A nested machine, with the options of `nest`. */
export interface ChartChild {
  /** Where it starts if no `entry` holds. */
  initial?: string;
  /** The first whose condition holds says where it starts. */
  entry?: { when: string; to: string }[];
  /** From the child's states to the parent's. */
  exits?: Record<string, string>;
  /** The states in which it counts as `finished`. */
  final?: string[];
  /** Come back to the state that it was last in. `'deep'` brings back its children too. */
  history?: boolean | 'deep';
  /** By name, as in a chart. */
  states: Record<string, ChartState>;
}

/** The content of a file: its text, or its bytes in UTF-8, or in UTF-16 with a byte-order mark. */
export type ChartSource = string | Uint8Array | ArrayBuffer;

/** The options of `parseTable` and `parseChart`. */
export interface ParseOptions {
  /** Names the file in messages. */
  file?: string;
}

export const MAX_BYTES = 4 * 1024 * 1024;
export const MAX_DEPTH = 32;
export const TOO_DEEP = `the chart is nested deeper than the limit of ${String(MAX_DEPTH)} levels.`;
