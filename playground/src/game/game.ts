// A connected game as the page has it: its machines' names, and the one that is chosen.
import type { StateId } from 'enum-fsm';
import { createStore } from 'zustand';
import { TICKS_PER_SECOND } from '../run/story';
import { Sheet } from '../work/sheet';
import { Line, type LineStatus, type Listener } from './line';
import type { News, Report, Verdict } from './messages';
import { RemoteChart, chartIn } from './remote-chart';
import { firstView, withReport, type View } from './view';

export interface GameState {
  status: LineStatus;
  names: readonly string[];
  chosen: string | null;
  view: View | undefined;
  /** The time since this page was loaded. The game's own may be in any unit. */
  tick: number;
}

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
  }

  choose(chosen: string): void {
    if (chosen === this.store.getState().chosen) return;
    this.explained = null;
    this.store.setState({ chosen, view: undefined });
    this.line.sendWish();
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

  /** Work is stored under the game's origin, so that no other game is ever shown or sent it. */
  private sheetFor(name: string, json: string | null): Sheet {
    const chart = chartIn(json);
    const key = `${this.origin}/${chart ? 'chart' : 'layout'}/${name}`;
    if (!chart) {
      const idle = (): void => undefined;
      const stage = { rehearse: idle, run: idle, key };
      const sheet = this.layouts.get(name) ?? new Sheet(name, undefined, stage);
      this.layouts.set(name, sheet);
      return sheet;
    }
    const known = this.charts.get(name);
    known?.meet(chart);
    const remote =
      known ??
      new RemoteChart(name, key, chart, {
        isUp: () => isInReach(this.store.getState()),
        deliver: (text, answer) => {
          const id = this.edits++;
          this.answers.set(id, answer);
          this.line.send({ type: 'edit', id, name, text });
        },
      });
    this.charts.set(name, remote);
    return remote.sheet;
  }
}

/** Whether what is shown of the chosen machine is live. */
export function isInReach({ status, names, chosen }: GameState): boolean {
  return status === 'up' && chosen !== null && names.includes(chosen);
}

function now(): number {
  return (performance.now() / 1000) * TICKS_PER_SECOND;
}
