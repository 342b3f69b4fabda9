import { ChartError, parseChart, type Chart } from 'enum-fsm/chart';
import { createStore, type StoreApi } from 'zustand';
import { dismiss, warn } from '../browser/notices';
import { Slot } from '../browser/storage';
import { Lineage, applyEdit } from '../chart/identity';
import { movePath, movesBetween, type Moves } from '../chart/moves';
import type { Path } from '../chart/path';
import { movePins, type Pins } from '../chart/pins';
import { canRun, verdictOn, type Problem, type Verdict } from '../chart/problems';
import { Refusal } from '../chart/refusal';
import { chartText } from '../chart/text';
import { Saved, isSameWork, shelved, type Earlier, type Version } from './version';

/** What Undo and Redo go back to. */
interface Step {
  version: Version;
  selection: Path | undefined;
}

export interface SheetState extends Step {
  /** What the diagram shows. None for a machine in code. */
  chart: Chart | undefined;
  /** Whether `chart` is what the text says. If not, an edit of the diagram would lose the text. */
  isEditable: boolean;
  problems: readonly Problem[];
  /** What the user has asked to be led to. Each request is a new object. */
  sought: { path: Path; isNew: boolean } | undefined;
  /** Counts the times that all of the work was replaced. */
  edition: number;
  earlier: Earlier[];
  past: Step[];
  future: Step[];
}

/** Where a sheet's chart runs. */
export interface Stage {
  /** Throws the `ChartError` that running the chart would, and changes nothing. */
  rehearse: (chart: Chart) => void;
  /** `moves` says what became of the states of the chart that ran before. */
  run: (chart: Chart, moves: Moves) => void;
  /** What the work is stored under, if not the sheet's name. */
  key?: string;
  /** A game's: its code may say where the chart starts, and no other tab may change it. */
  isRemote?: boolean;
}

const UNDO_LIMIT = 1000;
/** Keystrokes closer together than this, in milliseconds, are undone as one. */
const TYPING_PAUSE = 800;

/** The user's work on one diagram: its chart's text, its layout, and their history. */
export class Sheet {
  readonly store: StoreApi<SheetState>;
  readonly original: Version;
  private readonly slot: Slot<Saved>;
  private readonly lineage = new Lineage();
  private typedAt = -Infinity;

  constructor(
    readonly name: string,
    chart: Chart | undefined,
    private readonly stage: Stage,
  ) {
    const text = chart ? chartText(chart) : '';
    this.original = { text, drawn: text, running: text, pins: {} };
    this.store = createStore<SheetState>(() => ({
      version: this.original,
      selection: undefined,
      chart,
      isEditable: !!chart,
      problems: [],
      sought: undefined,
      edition: 0,
      earlier: [],
      past: [],
      future: [],
    }));
    this.slot = new Slot(stage.key ?? name, Saved);
    const { earlier = [], ...version } = this.slot.read() ?? { ...this.original, earlier: [] };
    this.show(this.checked(version), { earlier });
    if (stage.isRemote) return;
    this.slot.watch(({ earlier = [], ...version }) => {
      dismiss();
      this.show(this.checked(version), { earlier, past: this.pastWithNow(), future: [] });
    });
  }

  get version(): Version {
    return this.store.getState().version;
  }

  select(selection: Path | undefined): void {
    this.store.setState({ selection });
  }

  /** Selects something, and brings it into view. */
  seek(path: Path, { isNew = false } = {}): void {
    this.store.setState({ selection: path, sought: { path, isNew } });
  }

  /** The text is checked at once, and runs only after `finish`. */
  type(text: string): void {
    const isBurst = performance.now() - this.typedAt < TYPING_PAUSE;
    const version = { ...this.version, text, isDraft: text !== this.version.drawn };
    if (isBurst) this.keep(version);
    else this.commit(version);
    this.typedAt = performance.now();
  }

  finish(): void {
    if (this.version.isDraft) this.keep(...this.finished(this.version.text));
  }

  /**
   * Changes a copy of the chart, and selects the path that the change returns. The result may name
   * what does not exist, which is then marked, but one that is no chart at all is refused.
   */
  edit(change: (draft: Chart) => unknown): boolean {
    const { chart, isEditable } = this.store.getState();
    if (!chart || !isEditable) return false;
    try {
      const { draft, moves, result: selection } = applyEdit(chart, change);
      const text = chartText(draft);
      parseChart(text);
      this.commit(...this.finished(text, moves));
      if (Array.isArray(selection)) this.select(selection as Path);
      return true;
    } catch (error) {
      if (error instanceof Refusal) warn(error.message);
      else if (error instanceof ChartError)
        warn(`Not changed: ${error.problems.map(({ message }) => message).join(' ')}`);
      else throw error;
      return false;
    }
  }

  pin(pins: Pins): void {
    this.commit({ ...this.version, pins });
  }

  /** For boxes that the layout has placed. That is no step of the user's, so none to undo. */
  adoptPins(pins: Pins): void {
    this.keep({ ...this.version, pins: { ...pins, ...this.version.pins } });
  }

  /** Puts other work in the place of this, which can then be chosen among the earlier work. */
  replace(work: Omit<Version, 'running'> & Partial<Version>): void {
    const { version, earlier, edition } = this.store.getState();
    this.commit(this.checked({ running: version.running, ...work }), {
      earlier: isSameWork(version, this.original) ? earlier : shelved(version, earlier),
      edition: edition + 1,
      selection: undefined,
      sought: undefined,
    });
  }

  /** For a stage that learns only later whether a chart is good. The text is judged again. */
  setRunning(running: string): void {
    this.keep(
      { ...this.version, running },
      { problems: this.verdictOn(this.version.text).problems },
    );
  }

  undo(): void {
    const { version, selection, past, future } = this.store.getState();
    this.travel(past.at(-1), past.slice(0, -1), [...future, { version, selection }]);
  }

  redo(): void {
    const { future } = this.store.getState();
    this.travel(future.at(-1), this.pastWithNow(), future.slice(0, -1));
  }

  /** The work with this as its finished text. Positions and the selection follow their states. */
  private finished(text: string, known?: Moves): [Version, Pick<Step, 'selection'>] {
    const { version, chart, selection } = this.store.getState();
    const next = this.checked({ ...version, text, isDraft: false });
    if (!chart || next.drawn !== text) return [next, { selection }];
    const moves = known ?? movesBetween(chart, parseChart(text), selection);
    this.lineage.note(version.drawn ?? version.running, text, moves);
    return [
      { ...next, pins: movePins(version.pins, moves) },
      { selection: selection && movePath(selection, moves) },
    ];
  }

  /** The work with a `drawn` that can be drawn and a `running` that can run, each the latest. */
  private checked(version: Version): Version {
    if (!this.original.text) return { ...this.original, pins: version.pins };
    const texts = [version.isDraft ? undefined : version.text, version.drawn, version.running];
    const latest = (isFit: (text: string) => unknown): string =>
      texts.find((text) => text !== undefined && isFit(text)) ?? this.original.text;
    return {
      ...version,
      drawn: latest((text) => verdictOn(text, () => undefined).chart),
      running: latest((text) => canRun(this.verdictOn(text))),
    };
  }

  private verdictOn(text: string): Verdict {
    return verdictOn(text, this.stage.rehearse, { needsInitial: !this.stage.isRemote });
  }

  private pastWithNow(): Step[] {
    const { version, selection, past } = this.store.getState();
    return [...past, { version, selection }].slice(-UNDO_LIMIT);
  }

  private commit(version: Version, also: Partial<SheetState> = {}): void {
    if (isSameWork(version, this.version)) this.keep(version, also);
    else this.keep(version, { ...also, past: this.pastWithNow(), future: [] });
  }

  private travel(step: Step | undefined, past: Step[], future: Step[]): void {
    if (step) this.keep(step.version, { selection: step.selection, past, future });
  }

  private keep(version: Version, also: Partial<SheetState> = {}): void {
    this.show(version, also);
    this.slot.write({ ...version, earlier: this.store.getState().earlier });
  }

  /** All changes at once, since the editor answers any change by comparing its text with this. */
  private show(version: Version, also: Partial<SheetState>): void {
    const old = this.version;
    const next = { ...this.store.getState(), ...also, version };
    this.typedAt = -Infinity;
    if (version.drawn !== old.drawn) next.chart = parseChart(version.drawn ?? version.running);
    if (version.text !== old.text) next.problems = this.verdictOn(version.text).problems;
    next.isEditable = !!next.chart && version.text === version.drawn;
    if (version.running !== old.running)
      this.stage.run(
        parseChart(version.running),
        this.lineage.between(old.running, version.running),
      );
    this.store.setState(next);
  }
}
