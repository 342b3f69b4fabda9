import * as z from 'zod/mini';
import { messageOf, setUnsaved, warn } from './notices';

/** One value in the browser's local storage, which all tabs share. */
export class Slot<Value> {
  private readonly key: string;

  constructor(
    private readonly name: string,
    private readonly schema: z.ZodMiniType<Value>,
  ) {
    this.key = `enum-fsm-playground/${name}`;
  }

  /** Damaged data is set aside, so that the next write spares it. */
  read(): Value | undefined {
    const { key } = this;
    try {
      const stored = localStorage.getItem(key);
      if (stored === null) return undefined;
      const value = this.decode(stored);
      if (value) return value;
      localStorage.setItem(`${key}.damaged`, stored);
      localStorage.removeItem(key);
      warn(
        `The saved work on "${this.name}" is damaged, so the original is shown. It is kept in the browser's local storage as "${key}.damaged".`,
      );
    } catch (error) {
      warn(`Saved work cannot be read in this browser.\n${messageOf(error)}`);
    }
    return undefined;
  }

  write(value: Value): void {
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
      setUnsaved(this.name, undefined);
    } catch (error) {
      setUnsaved(this.name, messageOf(error));
    }
  }

  /** Calls the listener with each value that another tab writes. */
  watch(listener: (value: Value) => void): void {
    addEventListener('storage', ({ key, newValue }) => {
      const value = key === this.key && newValue !== null ? this.decode(newValue) : undefined;
      if (value) listener(value);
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
