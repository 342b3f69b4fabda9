import { FSMError, type Machine } from 'enum-fsm';
import type { Chart } from 'enum-fsm/chart';
import { describe } from 'enum-fsm/inspect';
import { createStore, type StoreApi } from 'zustand';
import { messageOf, warn } from '../browser/notices';
import type { Figure } from '../figure/model';
import type { Scenario, Scene } from '../scenarios/types';
import { Actor } from './actor';
import { Editions } from './editions';
import { capture, returnTo } from './moment';
import { Recording } from './recording';
import { TICKS_PER_SECOND, type Story } from './story';

/** What the page shows of a scene. A new one is published whenever anything may have changed. */
export interface Live extends Story {
  scene: Scene;
  /** The ticks that a rewind can reach. */
  first: number;
  last: number;
  /** Of the actor that is followed. */
  machine: Machine;
  /** What that machine runs, which is not what is being edited while that has a fault. */
  figure: Figure;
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
  scene: Scene;
  /** By the names of the scenario's charts, in the order of their actors. */
  readonly editions = new Map<string, Editions>();
  private actors: Actor[] = [];
  private recording = new Recording();
  private tick = 0;

  constructor(private readonly scenario: Scenario) {
    for (const [sheet, chart] of Object.entries(scenario.charts ?? {}))
      this.editions.set(sheet, new Editions(chart));
    this.scene = scenario.create();
    this.begin();
    this.live = createStore(() => this.look());
  }

  /** Begins the scene again, with the charts as they are. */
  restart(): void {
    this.scene = this.scenario.create();
    this.begin();
    this.publish();
  }

  follow(followed: number): void {
    this.controls.setState({ followed });
    this.publish();
  }

  toggle(): void {
    this.controls.setState(({ playing }) => ({ playing: !playing }));
  }

  /** Puts a good chart under the running machines, which keep their places in it. */
  load(sheet: string, chart: Chart): void {
    this.intervene(() => {
      this.swap(sheet, chart);
    });
  }

  /** One step on. After a rewind, this drops the old future. */
  step(): void {
    this.cutLogs();
    this.tick++;
    this.record(() => {
      this.scene.simulation.step(1 / TICKS_PER_SECOND);
    });
  }

  /** Pauses one frame later. After a rewind, that is the recording's next frame. */
  advance(): void {
    this.controls.setState({ playing: false });
    if (this.tick < this.recording.last) this.seek(this.tick + 1);
    else this.step();
    this.publish();
  }

  /** Changes the scene between steps, as an event or an input does. */
  intervene(change: () => void): void {
    this.cutLogs();
    this.record(change);
    this.publish();
  }

  seek(tick: number): void {
    this.controls.setState({ playing: false });
    const moment = this.recording.at(tick);
    if (!moment) return;
    this.scene.keypad?.forgetPresses();
    try {
      returnTo(this.scene.simulation.world, moment);
      this.tick = tick;
    } catch (error) {
      if (!(error instanceof FSMError)) throw error;
      warn('That moment does not fit the chart as it is now. Undo the edit to go there.');
    }
    this.publish();
  }

  publish(): void {
    this.live.setState(this.look());
  }

  private begin(): void {
    const { simulation } = this.scene;
    const all = [...this.editions.values()];
    this.actors = simulation.actors.map(({ machine }, at) => new Actor(machine, all[at] ?? all[0]));
    this.recording = new Recording();
    this.tick = 0;
    // A step of no time starts the machines, so that even the first moment has a state to show.
    this.record(() => {
      for (const [sheet, { chart }] of this.editions) this.swap(sheet, chart);
      simulation.step(0);
    });
  }

  private swap(sheet: string, chart: Chart): void {
    const editions = this.editions.get(sheet);
    if (!editions) return;
    const actors = this.actors.filter((actor) => actor.editions === editions);
    const before = new Map(actors.map((actor) => [actor, actor.keep()]));
    this.scene.load?.(sheet, chart);
    editions.add(chart);
    for (const [actor, was] of before) actor.takeUp(editions, was);
  }

  private record(change: () => void): void {
    try {
      change();
    } catch (error) {
      this.controls.setState({ playing: false });
      const hasNoStart = error instanceof FSMError && error.code === 'no-initial';
      warn(
        hasNoStart
          ? 'The scene is paused: no entry rule of a sub-machine holds. Give it an initial state.'
          : `The scene is paused after an error.\n${messageOf(error)}`,
      );
    }
    for (const actor of this.actors) actor.collect(this.tick);
    this.recording.endWith(this.tick, capture(this.scene.simulation.world, this.actors));
  }

  private cutLogs(): void {
    if (this.tick < this.recording.last) for (const actor of this.actors) actor.cutAfter(this.tick);
  }

  private look(): Live {
    const { scene, tick } = this;
    const { first, last } = this.recording;
    const { followed } = this.controls.getState();
    const actor = this.actors[followed];
    if (!actor) throw new RangeError(`The scene has no actor ${followed}.`);
    const { machine, figure } = actor;
    const log = actor.log.filter((entry) => entry.tick <= tick);
    const hasStopped = this.recording.at(tick)?.machines.get(actor)?.saved.status === 'stopped';
    const stoppedIn = hasStopped ? machine.state : undefined;
    const story = { tick, description: describe(machine), stoppedIn, log };
    return { ...story, scene, first, last, machine, figure };
  }
}
