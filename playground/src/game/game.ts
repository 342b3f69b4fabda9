// A connected game as the page has it: its machines' names, and the one that is chosen.
import type { StateId } from 'enum-fsm';
import { parseChart, type Chart } from 'enum-fsm/chart';
import type { Description } from 'enum-fsm/inspect';
import { createStore } from 'zustand';
import { storedNames } from '../browser/storage';
import { renamesIn, type Moves } from '../chart/moves';
import { ancestorsOf } from '../chart/path';
import { figureOfChart } from '../figure/from-chart';
import { carryLog } from '../run/carry-log';
import { TICKS_PER_SECOND } from '../run/story';
import { Archive } from '../work/archive';
import { Sheet } from '../work/sheet';
import { Line, type LineStatus, type Listener } from './line';
import type { News, Report, Verdict } from './messages';
import { RemoteChart, bare, chartIn } from './remote-chart';
import { firstView, withReport, type View } from './view';

export interface GameState {
  status: LineStatus;
  names: readonly string[];
  chosen: string | null;
  view: View | undefined;
  /** The time since this page was loaded. The game's own may be in any unit. */
  tick: number;
}

/** Of a machine that this page knows only by its stored chart. */
const UNSEEN: Description = {
  name: null,
  initial: null,
  entries: null,
  restricted: false,
  history: false,
  deepHistory: false,
  states: [],
  edges: [],
};

export class Game implements Listener {
  readonly store = createStore<GameState>(() => ({
    status: 'waiting',
    names: [],
    // The entry in the window's history outlasts a reload.
    chosen: typeof history.state === 'string' ? history.state : null,
    view: undefined,
    tick: 0,
  }));
  readonly line: Line;
  private explained: readonly StateId[] | null = null;
  private readonly charts = new Map<string, RemoteChart>();
  private readonly layouts = new Map<string, Sheet>();
  private readonly answers = new Map<number, (problems: Verdict['problems']) => void>();
  private edits = 0;

  constructor(readonly origin: string) {
    this.line = new Line(origin, this);
    this.store.subscribe((state, before) => {
      const isSame =
        state.view?.sheet === before.view?.sheet && isInReach(state) === isInReach(before);
      // What the sheet says of its text depends on whether the machine can be reached.
      if (!isSame) state.view?.sheet.amend();
    });
  }

  choose(chosen: string): void {
    if (chosen === this.store.getState().chosen) return;
    this.explained = null;
    this.store.setState({ chosen, view: undefined });
    this.line.sendWish();
    this.recall();
  }

  explain(state: readonly StateId[] | null): void {
    if (JSON.stringify(state) === JSON.stringify(this.explained)) return;
    this.explained = state;
    this.line.sendWish();
  }

  /** Lets an edge's flash end although the game has nothing new to say. */
  readonly passTime = (): void => {
    this.store.setState({ tick: now() });
  };

  wish(): object {
    return { name: this.store.getState().chosen, state: this.explained };
  }

  become(status: LineStatus): void {
    if (status !== this.store.getState().status) this.store.setState({ status });
    if (status !== 'up') this.recall();
  }

  hear({ names, report, verdicts = [] }: News): void {
    if (names) this.store.setState({ names });
    for (const { id, problems } of verdicts) {
      this.answers.get(id)?.(problems);
      this.answers.delete(id);
    }
    const { chosen } = this.store.getState();
    if (report?.name === chosen) this.take(report);
    if (chosen === null && names?.[0] !== undefined) this.choose(names[0]);
    if (names) this.recall();
  }

  private take(report: Report): void {
    const { name, first, description } = report;
    if (first) history.replaceState(name, '');
    const view =
      first && description
        ? firstView(this.sheetFor(name, first.chart), description)
        : this.store.getState().view;
    const tick = now();
    if (view) this.store.setState({ view: withReport(view, report, tick), tick });
  }

  /** With no machine to report, the stored work on it is shown, so that it can be downloaded. */
  private recall(): void {
    const state = this.store.getState();
    if (state.view || isInReach(state)) return;
    const isUnheard = state.status !== 'up' && !state.names.length;
    const names = isUnheard ? storedNames(this.keyOf('chart', '')) : state.names;
    const name = state.chosen ?? names[0];
    if (name === undefined) return;
    const chart = this.storedChart(name);
    const view = chart && firstView(this.remoteChart(name, chart).sheet, UNSEEN);
    this.store.setState({ names, chosen: name, view });
  }

  /** Work is stored under the game's origin, so that no other game is ever shown or sent it. */
  private keyOf(kind: 'chart' | 'layout', name: string): string {
    return `${this.origin}/${kind}/${name}`;
  }

  private storedChart(name: string): Chart | undefined {
    return chartIn(new Archive(this.keyOf('chart', name), name).read()?.running);
  }

  private sheetFor(name: string, json: string | null): Sheet {
    const chart = chartIn(json);
    if (!chart) {
      const idle = (): void => undefined;
      const stage = { rehearse: idle, run: idle, key: this.keyOf('layout', name) };
      const sheet = this.layouts.get(name) ?? new Sheet(name, undefined, stage);
      this.layouts.set(name, sheet);
      return sheet;
    }
    const remote = this.remoteChart(name, this.storedChart(name) ?? bare(chart));
    remote.meet(chart);
    return remote.sheet;
  }

  private remoteChart(name: string, lastSeen: Chart): RemoteChart {
    const remote =
      this.charts.get(name) ??
      new RemoteChart(name, this.keyOf('chart', name), lastSeen, {
        isUp: () => isInReach({ ...this.store.getState(), chosen: name }),
        deliver: (text, moves, answer) => {
          const id = this.edits++;
          this.answers.set(id, (problems) => {
            answer(problems);
            if (!problems.length) this.renameInLog(name, text, moves);
          });
          const renames = renamesIn(moves).map(({ old, from, to }) => {
            const states = ancestorsOf(old).slice(0, -1);
            return {
              within: states.map((state, at) => ({ state, region: old[4 * at + 3] })),
              from,
              to,
            };
          });
          this.line.send({ type: 'edit', id, name, text, renames });
        },
      });
    this.charts.set(name, remote);
    return remote;
  }

  /** Once the game has taken an edit, earlier lines of the trace use the states' new names. */
  private renameInLog(name: string, text: string, moves: Moves): void {
    const { chosen, view } = this.store.getState();
    if (chosen !== name || !view) return;
    const log = carryLog(view.log, () => moves, figureOfChart(parseChart(text)));
    this.store.setState({ view: { ...view, log } });
  }
}

/** Whether what is shown of the chosen machine is live. */
export function isInReach({ status, names, chosen }: GameState): boolean {
  return status === 'up' && chosen !== null && names.includes(chosen);
}

function now(): number {
  return (performance.now() / 1000) * TICKS_PER_SECOND;
}
