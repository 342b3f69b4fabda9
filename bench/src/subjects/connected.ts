// A game's frame of 1,000 machines of one definition, alone and with the playground watching one.
import type { Machine } from 'enum-fsm';
import { connect } from 'enum-fsm/inspect';
import { DT, crowdJob, makeAgents, type Agent, type Job, type State } from '../harness.js';
import { defineWalker } from './enum-fsm.js';

const MACHINES = 1000;
const FRAMES_PER_SECOND = 60;
const PLAYGROUND = 'http://localhost:5173';

type Walker = Machine<State, { context: Agent }>;

/** Both windows. A message is cloned, as a browser does in the sender's frame. */
class FakeWindow {
  readonly origin = 'http://localhost:8080';
  readonly location = { href: this.origin };
  readonly document = { hidden: false };
  readonly closed = false;
  reports = 0;
  private frames = 0;
  private onMessage: ((event: object) => void) | undefined;
  private onFrame: (() => void) | undefined;
  private onSecond: (() => void) | undefined;

  open(): this {
    return this;
  }

  postMessage(message: { report?: object }): void {
    if (structuredClone(message).report) this.reports++;
  }

  addEventListener(_type: string, listener: (event: object) => void): void {
    this.onMessage = listener;
  }

  removeEventListener(): void {
    // Only the listener for clicks is ever removed here.
  }

  requestAnimationFrame(callback: () => void): number {
    this.onFrame = callback;
    return 1;
  }

  setInterval(callback: () => void): void {
    this.onSecond = callback;
  }

  /** Each sixtieth frame has the heartbeats of both pages. */
  frame(): void {
    if (this.frames++ % FRAMES_PER_SECOND === 0) {
      const data = { protocol: 'enum-fsm/1', type: 'watch', viewer: 'v', name: '0', state: null };
      this.onMessage?.({ source: this, origin: PLAYGROUND, data });
      this.onSecond?.();
    }
    this.onFrame?.();
  }
}

async function game(prepare: (machines: Walker[]) => FakeWindow): Promise<Job> {
  const walker = await defineWalker();
  const machines = makeAgents(MACHINES).map((agent) => walker.spawn(agent));
  const window = prepare(machines);
  const job = crowdJob(
    () => machines.map(({ context }) => context),
    () => {
      for (const machine of machines) machine.update(DT);
      window.frame();
    },
  );
  return { ...job, operations: 1 };
}

export function frame(): Promise<Job> {
  return game(() => new FakeWindow());
}

export async function frameConnected(): Promise<Job> {
  const window = new FakeWindow();
  Object.assign(globalThis, { window });
  const job = await game((machines) => {
    connect(Object.fromEntries(machines.entries()), { url: PLAYGROUND });
    return window;
  });
  // A link that sent no trace would have an easy time, so its work does not count.
  return { ...job, checksum: () => (window.reports > 1 ? job.checksum() : 0) };
}
