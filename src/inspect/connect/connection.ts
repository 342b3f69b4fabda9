// The life of a link: its status, its heartbeat, and one message a frame at most.
import { Feed } from './feed.js';
import type { Delivery, Host } from './host.js';
import { readRequest, type News } from './messages.js';
import type { Popup } from './popup.js';
import type { Roster } from './roster.js';
import type { ConnectOptions, Link } from './types.js';

const BEAT_MILLISECONDS = 1000;
/** Silence is counted in beats, not in time, so that a page whose timers are slowed is not misled. */
const PATIENCE = 10;

const BLOCKED =
  "The browser has blocked the playground's window. Click anywhere on this page to open it, or allow pop-ups.";
const BLOCKED_IN_FRAME =
  "The playground's window is blocked, or cut off by a Cross-Origin-Opener-Policy of the page around this frame. Click in the frame to try once more.";
const CUT_OFF =
  "This frame cannot reach the playground's window: the page around it has a Cross-Origin-Opener-Policy, or a sandbox without allow-popups. Open the game in its own tab.";

export class Connection {
  status: Link['status'] = 'connecting';
  feed: Feed | undefined;
  /** What is to be sent with the next frame even if nothing has happened. */
  private owed: News | undefined;
  private silentBeats = 0;
  private frame: number | undefined;
  private readonly heartbeat: number;

  constructor(
    private readonly host: Host,
    private readonly popup: Popup,
    private readonly roster: Roster,
    private readonly onStatus: ConnectOptions['onStatus'],
  ) {
    host.addEventListener('message', this.receive);
    this.heartbeat = host.setInterval(this.beat, BEAT_MILLISECONDS);
  }

  readonly open = (): boolean => {
    if (this.status === 'closed') return false;
    const isOpen = this.popup.open();
    this.silentBeats = 0;
    if (this.popup.isCutOff) this.become('down', CUT_OFF);
    else if (!isOpen) this.become('blocked', this.popup.isInFrame ? BLOCKED_IN_FRAME : BLOCKED);
    else if (this.status !== 'up') this.become('connecting', 'Waiting for the playground.');
    return isOpen;
  };

  close(): void {
    if (this.status === 'closed') return;
    if (this.status === 'up') this.popup.post({ closed: true });
    this.host.removeEventListener('message', this.receive);
    this.host.clearInterval(this.heartbeat);
    this.popup.release();
    this.become('closed', 'The link is closed.');
  }

  private readonly receive = (delivery: Delivery): void => {
    const request = this.popup.hasSent(delivery) ? readRequest(delivery.data) : undefined;
    if (!request) return;
    this.silentBeats = 0;
    if (request.type === 'edit') {
      void this.feed?.edit(request).then(this.sendIfHidden);
      return;
    }
    if (this.feed?.viewer !== request.viewer) {
      this.feed?.stop();
      this.feed = new Feed(request.viewer, this.roster);
    }
    this.feed.watch(request);
    this.owed ??= {};
    this.frame ??= this.host.requestAnimationFrame(this.onFrame);
    this.sendIfHidden();
    this.become('up', 'The playground is watching.');
  };

  private readonly beat = (): void => {
    if (this.status !== 'up' && this.status !== 'connecting') return;
    if (!this.popup.isOpen) {
      this.become(
        'down',
        "The playground's window is closed, or cut off by a Cross-Origin-Opener-Policy. Call open() from a click to have it back.",
      );
    } else if (++this.silentBeats >= PATIENCE) {
      const { origin } = this.popup.address;
      this.become('down', `The playground does not answer. Is it running at ${origin}?`);
    } else if (this.feed) {
      this.feed.reviewShape();
      if (this.silentBeats < 3) return; // The playground's own beat has been heard lately.
      this.owed = { asks: true };
      this.sendIfHidden();
    }
  };

  private readonly onFrame = (): void => {
    this.frame = this.host.requestAnimationFrame(this.onFrame);
    this.send();
  };

  /** A hidden page has no frames, but must still answer. */
  private readonly sendIfHidden = (): void => {
    if (this.host.document.hidden) this.send();
  };

  private send(): void {
    const news = this.feed?.news();
    if (news || this.owed) this.popup.post({ ...this.owed, ...news });
    this.owed = undefined;
  }

  private become(status: Link['status'], message: string): void {
    if (status === this.status) return;
    this.status = status;
    if (status !== 'up') this.rest();
    if (status === 'blocked') this.host.addEventListener('click', this.open, true);
    else this.host.removeEventListener('click', this.open, true);

    if (this.onStatus) this.onStatus(status, message);
    else if (status === 'blocked' || status === 'down') console.warn(`enum-fsm: ${message}`);
  }

  /** With nobody watching, nothing is traced and no frame is asked for. */
  private rest(): void {
    this.feed?.stop();
    if (this.frame !== undefined) this.host.cancelAnimationFrame(this.frame);
    this.feed = this.frame = this.owed = undefined;
  }
}
