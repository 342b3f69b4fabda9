import { create } from 'zustand';

interface Notices {
  /** About what the user has just done. It goes with the next thing that they do. */
  notice?: { kind: 'news' | 'warning'; text: string };
  /** Why work could not be stored, by its name. Each stays until that work has been stored. */
  unsaved: Record<string, string | undefined>;
}

export const useNotices = create<Notices>(() => ({ unsaved: {} }));

export function tell(text: string): void {
  useNotices.setState({ notice: { kind: 'news', text } });
}

export function warn(text: string): void {
  useNotices.setState({ notice: { kind: 'warning', text } });
}

export function dismiss(): void {
  useNotices.setState({ notice: undefined });
}

export function setUnsaved(name: string, reason: string | undefined): void {
  useNotices.setState(({ unsaved }) => ({ unsaved: { ...unsaved, [name]: reason } }));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
