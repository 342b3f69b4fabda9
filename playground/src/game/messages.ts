// What a game's `connect` sends. It comes from another origin, so nothing of it is taken on trust.
import type { StateId } from 'enum-fsm';
import type { Description, TraceEntry } from 'enum-fsm/inspect';
import * as z from 'zod/mini';

export const PROTOCOL = 'enum-fsm/1';

const State = z.union([z.string(), z.number()]);
const Text = z.nullable(z.string());

/** Any word, since a newer library may know more causes and kinds than this page. */
function word<Known extends string>(): z.ZodMiniType<Known> {
  return z.custom<Known>((value) => typeof value === 'string');
}

const Described: z.ZodMiniType<Description> = z.object({
  name: Text,
  initial: z.nullable(State),
  entries: z.nullable(z.array(z.object({ to: State, label: z.string() }))),
  restricted: z.boolean(),
  history: z.boolean(),
  deepHistory: z.boolean(),
  states: z.array(
    z.object({
      state: State,
      name: z.string(),
      enabled: z.boolean(),
      active: z.boolean(),
      paused: z.boolean(),
      final: z.boolean(),
      color: Text,
      cooldown: z.nullable(z.number()),
      checkedFrom: z.array(State),
      children: z.array(z.lazy(() => Described)),
    }),
  ),
  edges: z.array(
    z.object({
      from: State,
      except: z.array(State),
      to: z.nullable(State),
      cause: word<Description['edges'][number]['cause']>(),
      label: Text,
      event: z.nullable(State),
      delay: z.nullable(z.number()),
      guarded: z.boolean(),
      reenter: z.boolean(),
      weighted: z.boolean(),
      jump: z.nullable(
        z.object({
          name: z.string(),
          within: z.nullable(z.array(z.object({ state: State, region: z.number() }))),
        }),
      ),
    }),
  ),
});

/** A machine's active state, and that of each of its regions. */
export interface Activity {
  state: StateId;
  inside: (Activity | null)[];
}

const Activity: z.ZodMiniType<Activity> = z.object({
  state: State,
  inside: z.array(z.nullable(z.lazy(() => Activity))),
});

const Entry = z.object({
  kind: word<TraceEntry['kind']>(),
  path: z.array(State),
  from: z.optional(State),
  to: z.optional(State),
  cause: word<TraceEntry['cause']>(),
  label: z.optional(z.string()),
  event: z.optional(State),
  reason: z.optional(z.string()),
});

const Report = z.object({
  name: z.string(),
  first: z.optional(z.object({ chart: Text })),
  description: z.optional(Described),
  activity: z.optional(z.nullable(Activity)),
  entries: z.optional(z.array(Entry)),
  explanation: z.optional(z.object({ state: z.array(State), text: z.string() })),
});

export const Verdict = z.object({
  id: z.number(),
  problems: z.array(z.object({ message: z.string(), path: z.optional(z.string()) })),
});

export const News = z.object({
  protocol: z.literal(PROTOCOL),
  names: z.optional(z.array(z.string())),
  report: z.optional(Report),
  verdicts: z.optional(z.array(Verdict)),
  asks: z.optional(z.boolean()),
  closed: z.optional(z.boolean()),
});

export type Entry = z.infer<typeof Entry>;
export type Report = z.infer<typeof Report>;
export type Verdict = z.infer<typeof Verdict>;
export type News = z.infer<typeof News>;
