import { FSMError, type Machine } from 'enum-fsm';
import type { Chart } from 'enum-fsm/chart';
import { describe } from 'enum-fsm/inspect';
import { restore } from 'enum-fsm/save';
import { createStore, type StoreApi } from 'zustand';
import { messageOf, warn } from '../browser/notices';
import { haveSameStates, type Moves } from '../chart/moves';
import { figureOfChart } from '../figure/from-chart';
import { figureOfDescription } from '../figure/from-description';
import type { Figure } from '../figure/model';
import type { Scenario, Scene } from '../scenarios/types';
import { carry } from './carry';
import { Log } from './log';
import { capture, returnTo, type Moment } from './moment';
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

interface Watched {
  machine: Machine;
  /** The name of its chart. */
  sheet: string | undefined;
  figure: Figure;
  log: Log;
}

/** Steps a scene, and keeps a snapshot of every recent step. */
export class Runner {
  readonly controls = createStore<Controls>(() => ({ playing: true, speed: 1, followed: 0 }));
  readonly live: StoreApi<Live>;
  scene: Scene;
  private readonly charts: Map<string, Chart>;
  private actors: Watched[] = [];
  private recording = new Recording();
  private tick = 0;

  constructor(private readonly scenario: Scenario) {
    this.charts = new Map(Object.entries(scenario.charts ?? {}));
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
  load(sheet: string, chart: Chart, moves: Moves): void {
    const old = this.charts.get(sheet) ?? chart;
    const before = capture(this.scene.simulation);
    this.charts.set(sheet, chart);
    this.intervene(() => {
      this.scene.load?.(sheet, chart);
      for (const actor of this.actors)
        if (actor.sheet === sheet) actor.figure = figureOfChart(chart);
      if (!haveSameStates(old, chart)) this.carryOver(sheet, moves, before);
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
      returnTo(this.scene.simulation, moment);
      this.tick = tick;
    } catch (error) {
      warn(
        `That moment does not fit the chart as it is now. Undo the edit to go there.\n${messageOf(error)}`,
      );
    }
    for (const { log } of this.actors) log.skip();
    this.publish();
  }

  publish(): void {
    this.live.setState(this.look());
  }

  private begin(): void {
    const { simulation } = this.scene;
    for (const [sheet, chart] of this.charts) this.scene.load?.(sheet, chart);
    const charts = [...this.charts];
    this.actors = simulation.actors.map(({ machine }, index) => {
      const [sheet, chart] = charts[index] ?? charts[0] ?? [];
      const figure = chart ? figureOfChart(chart) : figureOfDescription(describe(machine));
      return { machine, sheet, figure, log: new Log(machine) };
    });
    this.recording = new Recording();
    this.tick = 0;
    // A step of no time starts the machines, so that even the first moment has a state to show.
    this.record(() => {
      simulation.step(0);
    });
  }

  private carryOver(sheet: string, moves: Moves, before: Moment): void {
    const carried = ({ world, machines }: Moment): Moment => ({
      world,
      machines: machines.map((saved, index) =>
        this.actors[index]?.sheet === sheet ? carry(saved, moves) : saved,
      ),
    });
    this.recording.rewrite(carried);
    const { machines } = carried(before);
    for (const [index, { machine, log, figure, sheet: own }] of this.actors.entries()) {
      if (own !== sheet) continue;
      log.carry(moves, figure);
      try {
        restore(machine, machines[index]);
        log.skip();
      } catch (error) {
        if (!(error instanceof FSMError)) throw error;
        // Its state is gone. The library leads it out at the next tick, which a pause would put off.
        machine.update(0);
      }
    }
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
    for (const { log, figure } of this.actors) log.collect(this.tick, figure);
    this.recording.endWith(this.tick, capture(this.scene.simulation));
  }

  private cutLogs(): void {
    if (this.tick < this.recording.last) for (const { log } of this.actors) log.cutAfter(this.tick);
  }

  private look(): Live {
    const { scene, tick } = this;
    const { first, last } = this.recording;
    const { followed } = this.controls.getState();
    const actor = this.actors[followed];
    if (!actor) throw new RangeError(`The scene has no actor ${followed}.`);
    const { machine, figure, log } = actor;
    const hasStopped = this.recording.at(tick)?.machines[followed]?.status === 'stopped';
    const stoppedIn = hasStopped ? machine.state : undefined;
    const story = { tick, description: describe(machine), stoppedIn, log: log.upTo(tick) };
    return { ...story, scene, first, last, machine, figure };
  }
}
