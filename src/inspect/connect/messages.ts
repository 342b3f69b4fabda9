// What the two pages say to each other. No context or payload has a place in it.
import type { ChartProblem } from '../../chart/internal.js';
import type { StateId } from '../../seam/index.js';
import type { Description } from '../description.js';
import type { Happening } from '../trace/entry.js';

/** Every message has this as its `protocol`. Members may be added; any other change needs a new one. */
export const PROTOCOL = 'enum-fsm/1';

/** From the playground: what it shows. It repeats this every second, and the game answers each. */
export interface Watch {
  readonly type: 'watch';
  /** New with each load of its page, which then needs everything again. */
  readonly viewer: string;
  readonly name: string | null;
  /** The state to explain, after those around it. */
  readonly state: readonly StateId[] | null;
}

/** From the playground: a chart in JSON, for a machine's `onEdit`. */
export interface Edit {
  readonly type: 'edit';
  readonly id: number;
  readonly name: string;
  readonly text: string;
  readonly renames: readonly Rename[];
}

/** A state that an edit has renamed. */
export interface Rename {
  /** The states around it by their old names, outermost first. */
  readonly within: readonly { readonly state: string; readonly region: number }[];
  readonly from: string;
  readonly to: string;
}

/** A machine's active state, and that of each of its regions. */
export interface Activity {
  readonly state: StateId;
  readonly inside: readonly (Activity | null)[];
}

/** What has changed about the chosen machine. */
export interface Report {
  name: string;
  /** In a report that starts afresh: the machine's chart in JSON, if that may be edited. */
  first?: { chart: string | null };
  description?: Description;
  activity?: Activity | null;
  entries?: Happening[];
  explanation?: { state: readonly StateId[]; text: string };
}

/** How an edit fared. It was applied if there are no problems. */
export interface Verdict {
  readonly id: number;
  readonly problems: readonly Pick<ChartProblem, 'message' | 'path'>[];
}

/** From the game: all that is new, which may be nothing. */
export interface News {
  names?: string[];
  report?: Report;
  verdicts?: Verdict[];
  /** The playground is to answer, so that the game knows it is there. */
  asks?: true;
  closed?: true;
}

/** A copy of a message from the playground, or `undefined` if it is none. */
export function readRequest(data: unknown): Watch | Edit | undefined {
  const { protocol, type, viewer, id, name, state, text, renames } = membersOf(data);
  if (protocol !== PROTOCOL) return undefined;
  if (type === 'edit' && typeof id === 'number' && isText(name) && isText(text))
    return {
      type,
      id,
      name,
      text,
      renames: Array.isArray(renames) ? renames.filter(isRename) : [],
    };
  if (type !== 'watch' || !isText(viewer)) return undefined;
  const isValid = (name === null || isText(name)) && (state === null || isPath(state));
  return isValid ? { type, viewer, name, state } : undefined;
}

function membersOf(value: unknown): Record<string, unknown> {
  return (value ?? {}) as Record<string, unknown>;
}

function isRename(value: unknown): value is Rename {
  const { within, from, to } = membersOf(value);
  const isLevel = ({ state, region }: Record<string, unknown>): boolean =>
    isText(state) && Number.isInteger(region);
  return (
    isText(from) && isText(to) && Array.isArray(within) && within.map(membersOf).every(isLevel)
  );
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function isPath(value: unknown): value is StateId[] {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((state) => isText(state) || Number.isFinite(state))
  );
}
