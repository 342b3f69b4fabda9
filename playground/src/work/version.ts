// A sheet's work at one moment, and the form in which it is stored.
import * as z from 'zod/mini';
import { Draft } from '../browser/draft';
import { Pins } from '../chart/pins';
import { Settings } from '../scenarios/desk';

/** The optional keys are missing from what 0.1.0 stored. */
const Version = z.object({
  text: z.string(),
  /** Whether the user is still writing the text, which is then neither drawn nor run. */
  isDraft: z.optional(z.boolean()),
  /** The last finished text with the form of a chart, which is what the diagram shows. */
  drawn: z.optional(z.string()),
  /** The last finished text that was good, which is what the scene runs. */
  running: z.string(),
  /** The inputs of that text which were not taken for misspelt. */
  trusted: z.optional(z.array(z.string())),
  pins: Pins,
  /** The name of the file that it came from. */
  file: z.optional(z.string()),
  /** Whether it is as a game gave it, so that nothing of the user's would go with it. */
  isGiven: z.optional(z.boolean()),
  /** The layout that the game's chart had last, by which a new one is told from an old one. */
  givenPins: z.optional(Pins),
});

/** The three texts are mostly the same, and are then stored once. */
const Packed = z.partial(Version, { running: true });

/** What is stored apart from a version, and goes with it when other work replaces it. */
const Belongings = z.object({ inputs: z.optional(Settings), halfTyped: z.optional(Draft) });

/** Work that other work has replaced, and when. */
export const Shelved = z.extend(Belongings, { version: Packed, time: z.number() });

/** 0.2.0 kept the earlier work in here. */
export const Saved = z.extend(Packed, { earlier: z.optional(z.array(Shelved)) });

export type Version = z.infer<typeof Version>;
export type Belongings = z.infer<typeof Belongings>;
export type Packed = z.infer<typeof Packed>;
export type Shelved = z.infer<typeof Shelved>;
export type Saved = z.infer<typeof Saved>;

export function packed(version: Packed): Packed {
  const { text, running = text, drawn } = version;
  return {
    ...version,
    running: running === text ? undefined : running,
    drawn: drawn === running ? undefined : drawn,
  };
}

export function unpacked(version: Packed): Version {
  const { text, running = text, drawn = running } = version;
  return { ...version, running, drawn };
}

/** Whether two values would be stored alike. */
export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function isSameWork(a: Packed, b: Packed): boolean {
  return a.text === b.text && a.file === b.file && isSame(a.pins, b.pins);
}

export function fileNameOf({ name, version }: { name: string; version: Packed }): string {
  return version.file ?? `${name}.json`;
}
