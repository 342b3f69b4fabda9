import type { Machine } from 'enum-fsm';
import { describe, type Description } from 'enum-fsm/inspect';
import { createStore, type StoreApi } from 'zustand';
import type { Scene } from '../scenarios/types';
import { messageOf, warn } from '../work/notices';
import { Log, type LogEntry } from './log';
import { capture, returnTo, type Moment } from './moment';
import { nextTask } from './next-task';

export const TICKS_PER_SECOND = 60;
const KEPT_TICKS = 60 * TICKS_PER_SECOND;

/** What the page shows of a scene. A new one is published whenever anything may have changed. */
export interface Live {
  scene: Scene;
  tick: number;
  /** The ticks that a rewind can reach. */
  first: number;
  last: number;
  /** Of the actor that is followed. */
  machine: Machine;
  description: Description;
  log: LogEntry[];
}

export interface Controls {
  playing: boolean;
  speed: number;
  followed: number;
}

/** Steps a scene, and keeps a snapshot of every recent step. */
export class Runner {
  readonly controls = createStore<Controls>(() => ({ playing: true, speed: 1, followed: 0 }));
  readonly live: StoreApi<Live>;
  private logs: Log[] = [];
  private moments: Moment[] = [];
  private first = 0;
  private tick = 0;

  constructor(public scene: Scene) {
    this.begin();
    this.live = createStore(() => this.look());
  }

  restart(scene: Scene): void {
    this.scene = scene;
    this.begin();
    this.publish();
  }

  follow(followed: number): void {
    this.controls.setState({ followed });
    this.publish();
  }

  /** One step on. After a rewind, this drops the old future. */
  async step(): Promise<void> {
    this.dropFuture();
    const tick = ++this.tick;
    this.attempt(() => {
      this.scene.simulation.step(1 / TICKS_PER_SECOND);
    });
    this.moments.push(capture(this.scene.simulation));
    if (this.moments.length > KEPT_TICKS) {
      this.moments.shift();
      this.first++;
    }
    await nextTask();
    // What async hooks have done since belongs to this step, unless the user has moved on from it.
    if (this.tick === tick && this.logs.some((log) => log.hasNews)) this.intervene(() => undefined);
  }

  /** Changes the scene between steps, as an event or an input does. */
  intervene(change: () => void): void {
    this.dropFuture();
    this.attempt(change);
    this.moments[this.tick - this.first] = capture(this.scene.simulation);
    this.publish();
  }

  seek(tick: number): void {
    this.controls.setState({ playing: false });
    const moment = this.moments[tick - this.first];
    if (!moment) return;
    try {
      returnTo(this.scene.simulation, moment);
      this.tick = tick;
    } catch (error) {
      warn(
        `That moment does not fit the chart as it is now. Undo the edit to go there.\n${messageOf(error)}`,
      );
    }
    for (const log of this.logs) log.skip();
    this.publish();
  }

  publish(): void {
    this.live.setState(this.look());
  }

  private begin(): void {
    const { simulation } = this.scene;
    this.logs = simulation.actors.map(({ machine }) => new Log(machine));
    // A step of no time starts the machines, so that even the first moment has a state to show.
    this.first = this.tick = 0;
    this.attempt(() => {
      simulation.step(0);
    });
    this.moments = [capture(simulation)];
  }

  private attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      this.controls.setState({ playing: false });
      warn(`The scene is paused after an error.\n${messageOf(error)}`);
    }
    for (const log of this.logs) log.collect(this.tick);
  }

  private dropFuture(): void {
    const kept = this.tick - this.first + 1;
    if (this.moments.length === kept) return;
    this.moments.length = kept;
    for (const log of this.logs) log.cutAfter(this.tick);
  }

  private look(): Live {
    const { scene, tick, first } = this;
    const { followed } = this.controls.getState();
    const machine = scene.simulation.actors[followed]?.machine;
    if (!machine) throw new RangeError(`The scene has no actor ${followed}.`);
    const last = first + this.moments.length - 1;
    const log = this.logs[followed]?.upTo(tick) ?? [];
    return { scene, tick, first, last, machine, description: describe(machine), log };
  }
}
