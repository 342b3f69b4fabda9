import * as z from 'zod/mini';
import { messageOf, setUnsaved, warn } from './notices';

const PREFIX = 'enum-fsm-playground/';
const DAMAGED = '.damaged';

/** The writes that have failed, by their keys. Any that succeeds is a reason to try them again. */
const owed = new Map<string, () => boolean>();

/** The rest of each name that begins so. */
export function storedNames(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start) && !key.endsWith(DAMAGED))
      .map((key) => key.slice(PREFIX.length + start.length))
      .sort();
  } catch {
    return []; // Reading a slot says why.
  }
}

/** One value in the browser's local storage, which all tabs share. */
export class Slot<Value> {
  private readonly key: string;
  /** What this last read or wrote. */
  private known: string | null = null;

  constructor(
    private readonly name: string,
    private readonly schema: z.ZodMiniType<Value>,
  ) {
    this.key = PREFIX + name;
  }

  /** Damaged data is set aside, so that the next write spares it. */
  read(): Value | undefined {
    const { key } = this;
    try {
      const stored = (this.known = localStorage.getItem(key));
      if (stored === null) return undefined;
      const value = this.decode(stored);
      if (value) return value;
      localStorage.setItem(key + DAMAGED, stored);
      localStorage.removeItem(key);
      warn(
        `The saved work on "${this.name}" is damaged, so the original is shown. It is kept in the browser's local storage as "${key}${DAMAGED}".`,
      );
    } catch (error) {
      warn(`Saved work cannot be read in this browser.\n${messageOf(error)}`);
    }
    return undefined;
  }

  /** What another tab has written since this one last looked. */
  readForeign(): Value | undefined {
    const { known } = this;
    const value = this.read();
    return this.known === known ? undefined : value;
  }

  /** A failure is shown for as long as it lasts. `makeRoom` gets a function that tries again. */
  write(value: Value, makeRoom?: (retry: () => boolean) => void): void {
    const attempt = (): boolean => {
      const failure = this.tryToWrite(value);
      setUnsaved(this.name, failure);
      if (failure === undefined) owed.delete(this.key);
      else owed.set(this.key, attempt);
      return failure === undefined;
    };
    if (attempt()) for (const retry of [...owed.values()]) retry();
    else makeRoom?.(attempt);
  }

  /** Returns why it has failed, if it has, and tells nobody. */
  tryToWrite(value: Value): string | undefined {
    try {
      const stored = JSON.stringify(value);
      localStorage.setItem(this.key, stored);
      this.known = stored;
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  /** Reads the value, and leaves nothing. */
  take(): Value | undefined {
    const value = this.read();
    if (value) localStorage.removeItem(this.key);
    return value;
  }

  /** Calls the listener with each value that another tab writes, which replaces this tab's. */
  watch(listener: (value: Value) => void): void {
    addEventListener('storage', ({ key, newValue }) => {
      const value = key === this.key && newValue !== null ? this.decode(newValue) : undefined;
      if (!value) return;
      if (owed.delete(this.key)) setUnsaved(this.name, undefined);
      listener(value);
    });
  }

  private decode(stored: string): Value | undefined {
    try {
      return z.parse(this.schema, JSON.parse(stored));
    } catch {
      return undefined;
    }
  }
}
