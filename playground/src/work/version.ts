// A sheet's work at one moment, and the form in which it is stored.
import * as z from 'zod/mini';
import { Pins } from '../chart/pins';

/** The optional keys are missing from what 0.1.0 stored. */
const Version = z.object({
  text: z.string(),
  /** Whether the user is still writing the text, which is then neither drawn nor run. */
  isDraft: z.optional(z.boolean()),
  /** The last finished text with the form of a chart, which is what the diagram shows. */
  drawn: z.optional(z.string()),
  /** The last finished text that was good, which is what the scene runs. */
  running: z.string(),
  pins: Pins,
  /** The name of the file that it came from. */
  file: z.optional(z.string()),
});

/** Work that other work has replaced, and when. */
const Earlier = z.object({ version: Version, time: z.number() });

export const Saved = z.extend(Version, { earlier: z.optional(z.array(Earlier)) });

export type Version = z.infer<typeof Version>;
export type Earlier = z.infer<typeof Earlier>;
export type Saved = z.infer<typeof Saved>;

const MOST_EARLIER = 30;

export function isSameWork(a: Version, b: Version): boolean {
  return (
    a.text === b.text && a.file === b.file && JSON.stringify(a.pins) === JSON.stringify(b.pins)
  );
}

/** The list of earlier work with one more, newest first. */
export function shelved(version: Version, earlier: readonly Earlier[]): Earlier[] {
  const others = earlier.filter((it) => !isSameWork(it.version, version));
  return [{ version, time: Date.now() }, ...others].slice(0, MOST_EARLIER);
}
