import { create } from 'zustand';

interface Notice {
  kind: 'news' | 'warning';
  text: string;
}

export const useNotice = create<{ notice?: Notice }>(() => ({}));

export function tell(text: string): void {
  useNotice.setState({ notice: { kind: 'news', text } });
}

export function warn(text: string): void {
  useNotice.setState({ notice: { kind: 'warning', text } });
}

export function dismiss(): void {
  useNotice.setState({ notice: undefined });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
