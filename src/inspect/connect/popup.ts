// The playground's window: opening it, and talking to it alone.
import type { Delivery, Host, Peer } from './host.js';
import { PROTOCOL, type News } from './messages.js';

/** A window of its own, since a game in a hidden tab gets no frames. */
const FEATURES = 'popup,width=1200,height=760';

/** The numbers in the names of the windows that this page's links have. */
const taken = /* @__PURE__ */ new Set<number>();

export class Popup {
  /** Whether no window that this page opens can be reached, so that it is to open no more. */
  isCutOff = false;
  private peer: Peer | null = null;
  /** A reloaded game counts from the start again, and so finds the window that it had by its name. */
  private readonly number: number = 1;

  constructor(
    private readonly host: Host,
    readonly address: { readonly href: string; readonly origin: string },
  ) {
    while (taken.has(this.number)) this.number++;
    taken.add(this.number);
  }

  get isOpen(): boolean {
    return !!this.peer && !this.peer.closed;
  }

  get isInFrame(): boolean {
    return (this.host.top ?? this.host) !== this.host;
  }

  open(): boolean {
    if (this.isCutOff) return false;
    const isAskedFor = !!this.host.navigator?.userActivation?.isActive;
    this.peer = this.host.open(this.address.href, `enum-fsm-${String(this.number)}`, FEATURES);
    // Under an opener policy, a frame's window opens, but `open` answers as for a blocked one.
    // No pop-up is blocked right after a click, which tells the two apart.
    this.isCutOff = !this.peer && isAskedFor && this.isInFrame;
    return this.isOpen;
  }

  hasSent({ source, origin }: Delivery): boolean {
    return !!this.peer && source === this.peer && origin === this.address.origin;
  }

  post(news: News): void {
    this.peer?.postMessage({ protocol: PROTOCOL, ...news }, this.address.origin);
  }

  /** Leaves the window to the next link. */
  release(): void {
    taken.delete(this.number);
    this.peer = null;
  }
}
