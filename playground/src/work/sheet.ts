import { ChartError, parseChart, type Chart, type ChartProblem } from 'enum-fsm/chart';
import { createStore, type StoreApi } from 'zustand';
import { Refusal } from '../chart/edits';
import { idOf, type Path } from '../chart/path';
import { chartText, problemsOf, requireInitial } from '../chart/text';
import { dismiss, warn } from './notices';
import { readSaved, writeSaved, type Pins, type Saved } from './storage';

type Version = Pick<Saved, 'text' | 'pins'>;

export interface SheetState extends Saved {
  /** What the diagram shows: the last text that had the form of a chart. None for a machine in code. */
  chart: Chart | undefined;
  /** Whether `chart` is what the text says. If not, an edit of the diagram would lose the text. */
  isEditable: boolean;
  problems: readonly ChartProblem[];
  selection: Path | undefined;
  past: Version[];
  future: Version[];
}

const UNDO_LIMIT = 200;
/** Keystrokes closer together than this, in milliseconds, are undone as one. */
const TYPING_PAUSE = 800;

/** The user's work on one diagram: its chart's text, its layout, and their history. */
export class Sheet {
  readonly store: StoreApi<SheetState>;
  private readonly blank: Version;
  private typedAt = -Infinity;

  constructor(
    readonly name: string,
    private readonly original: Chart | undefined,
    /** Puts a chart into the running scene, or throws a `ChartError`. */
    private readonly load: (chart: Chart) => void,
  ) {
    const text = original ? chartText(original) : '';
    this.blank = { text, pins: {} };
    this.store = createStore<SheetState>(() => ({
      ...this.blank,
      running: text,
      chart: original,
      isEditable: !!original,
      problems: [],
      selection: undefined,
      past: [],
      future: [],
    }));
    const saved = readSaved(name);
    if (!saved) return;
    this.show({ ...saved, text: saved.running });
    this.show(saved);
  }

  select(selection: Path | undefined): void {
    this.store.setState({ selection });
  }

  type(text: string): void {
    const isBurst = performance.now() - this.typedAt < TYPING_PAUSE;
    this.commit({ text }, isBurst);
    this.typedAt = performance.now();
  }

  /**
   * Changes a copy of the chart, and selects the path that the change returns. The result may name
   * what does not exist, which is then marked, but one that is no chart at all is refused.
   */
  edit(change: (draft: Chart) => unknown, pins?: Pins): void {
    const { chart, isEditable } = this.store.getState();
    if (!chart || !isEditable) return;
    try {
      const draft = structuredClone(chart);
      const selection = change(draft);
      const text = chartText(draft);
      parseChart(text);
      dismiss();
      this.commit({ text, pins });
      if (Array.isArray(selection)) this.select(selection as Path);
    } catch (error) {
      if (error instanceof Refusal) warn(error.message);
      else if (error instanceof ChartError)
        warn(`Not changed: ${error.problems.map(({ message }) => message).join(' ')}`);
      else throw error;
    }
  }

  pin(pins: Pins): void {
    this.commit({ pins });
  }

  /** The pins as they are once a box, with all inside it, has a new path. */
  pinsAfterMove(from: Path, to: Path): Pins {
    const [old, fresh] = [idOf(from), idOf(to)];
    return Object.fromEntries(
      Object.entries(this.store.getState().pins).map(([id, point]) => [
        id.startsWith(old) ? fresh + id.slice(old.length) : id,
        point,
      ]),
    );
  }

  replace(chart: Chart): void {
    this.commit({ text: chartText(chart), pins: {} });
    this.select(undefined);
  }

  reset(): void {
    this.commit(this.blank);
    this.select(undefined);
  }

  undo(): void {
    const { text, pins, past, future } = this.store.getState();
    this.travel(past.at(-1), past.slice(0, -1), [...future, { text, pins }]);
  }

  redo(): void {
    const { text, pins, past, future } = this.store.getState();
    this.travel(future.at(-1), [...past, { text, pins }], future.slice(0, -1));
  }

  private commit(change: Partial<Version>, joinsLast = false): void {
    const { text, pins, past } = this.store.getState();
    const next = { text: change.text ?? text, pins: change.pins ?? pins };
    if (next.text === text && JSON.stringify(next.pins) === JSON.stringify(pins)) return;
    this.travel(next, joinsLast ? past : [...past, { text, pins }].slice(-UNDO_LIMIT), []);
  }

  private travel(version: Version | undefined, past: Version[], future: Version[]): void {
    if (!version) return;
    this.typedAt = -Infinity;
    this.store.setState({ past, future });
    this.show(version);
    writeSaved(this.name, this.store.getState());
  }

  private show({ text, pins }: Version): void {
    const next = { ...this.store.getState(), text, pins };
    if (this.original && text !== this.store.getState().text) {
      next.isEditable = false;
      next.problems = problemsOf(() => {
        next.chart = parseChart(text);
        next.isEditable = true;
        requireInitial(next.chart);
        this.load(next.chart);
        next.running = text;
      });
    }
    this.store.setState(next);
  }
}
