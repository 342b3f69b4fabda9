// A game's window and the playground's, with frames and seconds that the test hands out.
import { connect } from 'enum-fsm/inspect';
import { onTestFinished, vi } from 'vitest';

export const PLAYGROUND = 'http://localhost:5173';

export function fakeBrowser() {
  const events = new EventTarget();
  const frames = new Set();
  const intervals = new Set();
  const sent = [];
  const popup = {
    closed: false,
    postMessage: vi.fn((message) => sent.push(structuredClone(message))),
  };
  const window = {
    origin: 'http://localhost:8080',
    location: { href: 'http://localhost:8080/game/' },
    document: { hidden: false },
    open: vi.fn(() => popup),
    addEventListener: (type, listener) => events.addEventListener(type, listener),
    removeEventListener: (type, listener) => events.removeEventListener(type, listener),
    requestAnimationFrame: (callback) => frames.add(callback) && callback,
    cancelAnimationFrame: (callback) => frames.delete(callback),
    setInterval: (callback) => intervals.add(callback) && callback,
    clearInterval: (callback) => intervals.delete(callback),
  };
  vi.stubGlobal('window', window);
  onTestFinished(() => vi.unstubAllGlobals());

  const deliver = (data, from = {}) =>
    events.dispatchEvent(
      Object.assign(new Event('message'), { data, source: popup, origin: PLAYGROUND, ...from }),
    );
  const say = (message, from) => deliver({ protocol: 'enum-fsm/1', ...message }, from);
  return {
    window,
    popup,
    deliver,
    say,
    watch: (name, more = {}) => say({ type: 'watch', viewer: 'one', name, state: null, ...more }),
    click: () => events.dispatchEvent(new Event('click')),
    timers: () => frames.size + intervals.size,
    /** Runs frames, and gives the messages since the last look. */
    frames(count = 1) {
      for (let frame = 0; frame < count; frame++)
        for (const callback of [...frames]) if (frames.delete(callback)) callback();
      return sent.splice(0);
    },
    seconds(count) {
      for (let second = 0; second < count; second++) for (const beat of intervals) beat();
    },
  };
}

export function connected(machines, browser = fakeBrowser()) {
  const onStatus = vi.fn();
  const link = connect(machines, { url: PLAYGROUND, onStatus });
  onTestFinished(link.close);
  return { ...browser, link, onStatus };
}

/** A link whose playground has chosen the first machine, and has had its first report. */
export function watching(machines) {
  const tools = connected(machines);
  tools.watch(Object.keys(machines)[0]);
  return { ...tools, first: tools.frames()[0] };
}
