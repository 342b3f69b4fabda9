import { createFSM, defineFSM } from 'enum-fsm';
import { connect } from 'enum-fsm/inspect';
import { build } from 'esbuild';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { expectMisuse } from '../../recorder.js';
import { PLAYGROUND, connected, fakeBrowser, watching } from './windows.js';

const door = () => createFSM({ initial: 'shut' }).start();

describe('connect refuses', () => {
  it('to run outside a browser', () => {
    expectMisuse(() => connect({}, { url: PLAYGROUND }), 'invalid-argument', /no browser window/);
  });

  it('a page without an origin', () => {
    fakeBrowser().window.origin = 'null';

    expectMisuse(() => connect({}, { url: PLAYGROUND }), 'invalid-argument', /Serve it over http/);
  });

  it.each([undefined, '', 'localhost:5173', 'javascript:void 0', 'http://'])(
    'the url %s',
    (url) => {
      const { window } = fakeBrowser();

      expectMisuse(() => connect({}, { url }), 'invalid-argument', /Give the playground's/);
      expect(window.open).not.toHaveBeenCalled();
    },
  );

  it.each([
    { machines: door(), message: /need names/ },
    { machines: { a: defineFSM() }, message: /"a" is no machine/ },
    { machines: { a: { machine: door(), onEdit: Boolean } }, message: /no chart/ },
    { machines: { a: { machine: door(), onEdit: 1 } }, message: /Use a function/ },
  ])('with $message, before it opens anything', ({ machines, message }) => {
    const { window, timers } = fakeBrowser();

    expectMisuse(() => connect(machines, { url: PLAYGROUND }), 'invalid-argument', message);
    expect(window.open).not.toHaveBeenCalled();
    expect(timers()).toBe(0);
  });
});

describe('the window', () => {
  it("opens with the game's origin in its address", () => {
    const { window } = connected({});

    const [address] = window.open.mock.calls[0];

    expect(address).toBe(`${PLAYGROUND}/#game=http%3A%2F%2Flocalhost%3A8080`);
  });

  it('is one per link, and goes to the next link after a close', () => {
    const browser = fakeBrowser();
    const { link } = connected({}, browser);
    connected({}, browser);

    link.close();
    connected({}, browser);

    const names = browser.window.open.mock.calls.map(([, name]) => name);
    expect(names).toEqual(['enum-fsm-1', 'enum-fsm-2', 'enum-fsm-1']);
  });

  it('is opened by the next click if it was blocked, and by no later one', () => {
    const browser = fakeBrowser();
    browser.window.open.mockReturnValueOnce(null);
    const { link, onStatus, click, window } = connected({}, browser);

    click();
    click();

    expect(onStatus).toHaveBeenCalledWith('blocked', expect.stringContaining('Click anywhere'));
    expect(link.status).toBe('connecting');
    expect(window.open).toHaveBeenCalledTimes(2);
  });

  it.each([
    { where: 'a frame', top: {}, status: 'down', words: /Opener-Policy.*own tab/, tries: 2 },
    { where: 'a page', top: undefined, status: 'blocked', words: /has blocked/, tries: 4 },
  ])('is $status if a click in $where gives none', ({ top, status, words, tries }) => {
    const browser = fakeBrowser();
    const userActivation = { isActive: false };
    Object.assign(browser.window, { top, navigator: { userActivation } });
    browser.window.open.mockReturnValue(null);
    const { link, onStatus, click, window } = connected({}, browser);

    userActivation.isActive = true;
    click();
    click();
    link.open();

    expect(onStatus).toHaveBeenLastCalledWith(status, expect.stringMatching(words));
    expect(window.open).toHaveBeenCalledTimes(tries);
  });

  it('is warned of in the console if it was blocked and nobody listens', () => {
    fakeBrowser().window.open.mockReturnValue(null);
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    onTestFinished(() => warn.mockRestore());

    connect({}, { url: PLAYGROUND }).close();

    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('blocked'));
  });

  it('is written to only at its own origin', () => {
    const { popup } = watching({ door: door() });

    expect(popup.postMessage).toHaveBeenCalledExactlyOnceWith(expect.anything(), PLAYGROUND);
  });
});

describe('a message is ignored', () => {
  const watch = { protocol: 'enum-fsm/1', type: 'watch', viewer: 'v', name: 'door', state: null };

  it.each([
    { why: 'from another window', data: watch, from: { source: {} } },
    { why: 'from another origin', data: watch, from: { origin: 'http://localhost:9999' } },
    { why: 'of another protocol', data: { ...watch, protocol: 'enum-fsm/2' } },
    { why: 'with a name that is no text', data: { ...watch, name: {} } },
    { why: 'with a state that is no path', data: { ...watch, state: [{}] } },
    { why: 'that is empty', data: null },
  ])('$why', ({ data, from }) => {
    const { link, deliver, frames } = connected({ door: door() });

    deliver(data, from);

    expect(frames()).toEqual([]);
    expect(link.status).toBe('connecting');
  });
});

describe('the link', () => {
  it('is down once the window is closed, and comes up again in a new one', () => {
    const { link, popup, seconds, watch, onStatus } = watching({ door: door() });

    popup.closed = true;
    seconds(1);
    popup.closed = false;
    link.open();
    watch('door');

    const statuses = onStatus.mock.calls.map(([status]) => status);
    expect(statuses).toEqual(['up', 'down', 'connecting', 'up']);
  });

  it('asks a silent playground, and then says that it is down', () => {
    const { link, seconds, frames, onStatus } = watching({ door: door() });

    seconds(3);
    const [question] = frames();
    seconds(7);

    expect(question.asks).toBe(true);
    expect(link.status).toBe('down');
    expect(onStatus).toHaveBeenLastCalledWith('down', expect.stringContaining(PLAYGROUND));
  });

  it('tells a reloaded playground everything again', () => {
    const { first, watch, frames } = watching({ door: door() });

    watch('door', { viewer: 'two' });

    expect(frames()).toEqual([first]);
  });

  it('answers from a hidden page, which has no frames', () => {
    const { window, watch, frames } = connected({ door: door() });
    window.document.hidden = true;

    watch(null);

    expect(frames(0)).toMatchObject([{ names: ['door'] }]);
  });

  it('says that it closes, and then does nothing more', () => {
    const { link, watch, frames, timers } = watching({ door: door() });

    link.close();
    link.add('other', door());
    watch('other');

    expect(frames()).toMatchObject([{ closed: true }]);
    expect(link.open()).toBe(false);
    expect(timers()).toBe(0);
  });
});

it.each([
  { name: 'trace', holdsLink: false },
  { name: 'connect', holdsLink: true },
])('a bundle of $name holds the link: $holdsLink', async ({ name, holdsLink }) => {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${name} } from 'enum-fsm/inspect';`, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    write: false,
  });

  expect(/inspect\/connect\/|postMessage/.test(outputFiles[0].text)).toBe(holdsLink);
});
