import { create } from 'zustand';

interface Notice {
  kind: 'news' | 'warning';
  text: string;
  /** The scene or game that it is about, as the address names it. */
  place: string;
}

interface Notices {
  /** About what the user has just done. It goes with the next thing that they do. */
  notice?: Notice;
  /** Why work could not be stored, by its name. Each stays until that work has been stored. */
  unsaved: Record<string, string | undefined>;
  /** The files of earlier work that the storage has no room for. They stay until acknowledged. */
  crowdedOut: string[];
}

export const useNotices = create<Notices>(() => ({ unsaved: {}, crowdedOut: [] }));

/** Returns a function that takes the notice back, if it is still shown. */
export function tell(text: string): () => void {
  const notice: Notice = { kind: 'news', text, place: location.hash };
  useNotices.setState({ notice });
  return () => {
    if (useNotices.getState().notice === notice) dismiss();
  };
}

export function warn(text: string): void {
  useNotices.setState({ notice: { kind: 'warning', text, place: location.hash } });
}

export function dismiss(): void {
  useNotices.setState({ notice: undefined });
}

export function dismissIfElsewhere(): void {
  if (useNotices.getState().notice?.place !== location.hash) dismiss();
}

export function setUnsaved(name: string, reason: string | undefined): void {
  useNotices.setState(({ unsaved }) => ({ unsaved: { ...unsaved, [name]: reason } }));
}

export function noteCrowdedOut(file: string): void {
  useNotices.setState(({ crowdedOut }) => ({ crowdedOut: [...crowdedOut, file] }));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
