// The little of a browser that a link needs. The library is compiled without the DOM's types.
import { FSMError, quote } from '../../seam/index.js';

/** Another page's window. */
export interface Peer {
  readonly closed: boolean;
  postMessage(message: unknown, origin: string): void;
}

export interface Delivery {
  readonly source: unknown;
  readonly origin: string;
  readonly data: unknown;
}

/** The game's own window. */
export interface Host {
  readonly origin: string;
  readonly location: { readonly href: string };
  readonly document: { readonly hidden: boolean };
  /** Another window, if the game is in a frame. */
  readonly top?: unknown;
  readonly navigator?: { readonly userActivation?: { readonly isActive: boolean } };
  open(url: string, name: string, features: string): Peer | null;
  addEventListener(type: string, listener: (event: Delivery) => void, capture?: boolean): void;
  removeEventListener(type: string, listener: (event: Delivery) => void, capture?: boolean): void;
  requestAnimationFrame(callback: () => void): number;
  cancelAnimationFrame(handle: number): void;
  setInterval(callback: () => void, milliseconds: number): number;
  clearInterval(handle: number): void;
}

export function misuse(message: string): FSMError {
  return new FSMError('invalid-argument', `connect: ${message}`);
}

export function findHost(): Host {
  const host = (globalThis as { window?: unknown }).window as Partial<Host> | undefined;
  if (typeof host?.open !== 'function' || !host.document)
    throw misuse('there is no browser window here. Call it from a page, or else use trace().');
  if (host.origin === 'null')
    throw misuse('this page has no origin that the playground could answer. Serve it over http.');
  return host as Host;
}

/** The playground's address, with the game's origin in it: the only one that it will listen to. */
export function addressOf(url: unknown, host: Host): { href: string; origin: string } {
  const address = typeof url === 'string' && url ? parse(url, host.location.href) : undefined;
  if (!address || !['http:', 'https:'].includes(address.protocol))
    throw misuse(`url is ${quote(url)}. Give the playground's, such as "http://localhost:5173".`);
  address.hash = `game=${encodeURIComponent(host.origin)}`;
  return address;
}

function parse(url: string, base: string): URL | undefined {
  try {
    return new URL(url, base);
  } catch {
    return undefined;
  }
}
