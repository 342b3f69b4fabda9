import * as z from 'zod/mini';
import { messageOf, warn } from './notices';

const Saved = z.object({
  text: z.string(),
  /** The last text that was good, which is what the scene runs. */
  running: z.string(),
  /** Where the user has put boxes, by their ids. */
  pins: z.record(z.string(), z.object({ x: z.number(), y: z.number() })),
});

export type Saved = z.infer<typeof Saved>;
export type Pins = Saved['pins'];

const keyOf = (name: string): string => `enum-fsm-playground/${name}`;

/** What was saved under a name. Damaged data is set aside, so that the next save spares it. */
export function readSaved(name: string): Saved | undefined {
  const key = keyOf(name);
  try {
    const stored = localStorage.getItem(key);
    if (stored === null) return undefined;
    const saved = decode(stored);
    if (saved) return saved;
    localStorage.setItem(`${key}.damaged`, stored);
    localStorage.removeItem(key);
    warn(
      `The saved work on "${name}" is damaged, so the original is shown. It is kept in the browser's local storage as "${key}.damaged".`,
    );
  } catch (error) {
    warn(`Saved work cannot be read in this browser.\n${messageOf(error)}`);
  }
  return undefined;
}

export function writeSaved(name: string, { text, running, pins }: Saved): void {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify({ text, running, pins }));
  } catch (error) {
    warn(`Your work cannot be saved in this browser. Download it to keep it.\n${messageOf(error)}`);
  }
}

function decode(stored: string): Saved | undefined {
  try {
    return Saved.parse(JSON.parse(stored));
  } catch {
    return undefined;
  }
}
