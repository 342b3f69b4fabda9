// The line to the game that opened this window. It talks to that window and origin, and no other.
import * as z from 'zod/mini';
import { News, PROTOCOL } from './messages';

export type LineStatus = 'waiting' | 'up' | 'silent' | 'closed' | 'gone' | 'garbled';

export interface Listener {
  /** What to tell the game each second, and whenever it asks. */
  wish(): object;
  hear(news: News): void;
  become(status: LineStatus): void;
}

const BEAT_MILLISECONDS = 1000;
/** In beats, not in time, so that a page whose timers are slowed is not misled. */
const PATIENCE = 4;

/** The origin that `connect` has written into the address, if it has. */
export function gameOriginIn(hash: string): string | undefined {
  const origin = new URLSearchParams(hash.slice(1)).get('game') ?? '';
  return URL.canParse(origin) && new URL(origin).origin === origin ? origin : undefined;
}

export class Line {
  private readonly viewer = Math.random().toString(36);
  private silentBeats = 0;
  /** A game that has closed its link is silent for a good reason. */
  private isClosed = false;

  constructor(
    private readonly origin: string,
    private readonly listener: Listener,
  ) {}

  /** Null once that window has been closed, or if this page was not opened by a game. */
  private get game(): Window | null {
    return window.opener as Window | null;
  }

  keepUntil(signal: AbortSignal): void {
    addEventListener('message', this.receive, { signal });
    const heartbeat = setInterval(this.beat, BEAT_MILLISECONDS);
    signal.addEventListener('abort', () => {
      clearInterval(heartbeat);
    });
    this.beat();
  }

  sendWish(): void {
    this.send({ type: 'watch', viewer: this.viewer, ...this.listener.wish() });
  }

  send(message: object): void {
    this.game?.postMessage({ protocol: PROTOCOL, ...message }, this.origin);
  }

  private readonly beat = (): void => {
    if (!this.game || this.game.closed) this.listener.become('gone');
    else if (++this.silentBeats > PATIENCE && !this.isClosed) this.listener.become('silent');
    this.sendWish();
  };

  private readonly receive = ({ source, origin, data }: MessageEvent<unknown>): void => {
    if (!source || source !== this.game || origin !== this.origin) return;
    const { protocol } = (data ?? {}) as { protocol?: unknown };
    if (typeof protocol !== 'string' || !protocol.startsWith('enum-fsm/')) return;

    const { data: news } = z.safeParse(News, data);
    this.silentBeats = 0;
    this.isClosed = !!news?.closed;
    this.listener.become(news ? (news.closed ? 'closed' : 'up') : 'garbled');
    if (news) this.listener.hear(news);
    if (news?.asks) this.sendWish();
  };
}
