import { ChartError, parseChart, type Chart } from 'enum-fsm/chart';
import { createStore, type StoreApi } from 'zustand';
import { Drafts } from '../browser/draft';
import { dismiss, warn } from '../browser/notices';
import { Lineage, applyEdit, movesBetween } from '../chart/identity';
import { movePath, type Moves } from '../chart/moves';
import { valueAt, type Path } from '../chart/path';
import { movePins, type Pins } from '../chart/pins';
import type { Problem } from '../chart/problems';
import { Refusal } from '../chart/refusal';
import { chartText } from '../chart/text';
import { Archive } from './archive';
import { checkedAt, verdictAt, type Delivery, type Stage } from './stage';
import { isSame, isSameWork, type Belongings, type Shelved, type Version } from './version';

/** What Undo and Redo go back to. */
interface Step {
  version: Version;
  selection: Path | undefined;
  /** Only if the step replaced all of the work. Other steps leave the inputs alone. */
  inputs?: Belongings['inputs'];
}

export type Work = Omit<Version, 'running'> & Partial<Version> & Belongings;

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
  delivery: Delivery;
  earlier: Shelved[];
  past: Step[];
  future: Step[];
}

const UNDO_LIMIT = 1000;
/** Keystrokes closer together than this, in milliseconds, are undone as one. */
const TYPING_PAUSE = 800;

/** The user's work on one diagram: its chart's text, its layout, and their history. */
export class Sheet {
  readonly store: StoreApi<SheetState>;
  readonly original: Version;
  readonly drafts: Drafts;
  private readonly archive: Archive;
  private readonly lineage: Lineage;
  private typedAt = -Infinity;

  constructor(
    readonly name: string,
    chart: Chart | undefined,
    private readonly stage: Stage,
  ) {
    const text = chart ? chartText(chart) : '';
    this.original = { text, drawn: text, running: text, pins: {}, isGiven: true };
    this.lineage = stage.lineage ?? new Lineage();
    this.archive = new Archive(stage.key ?? name, name);
    this.drafts = new Drafts(stage.key ?? name, () => this.store.getState().selection);
    this.store = createStore<SheetState>(() => ({
      version: this.original,
      selection: this.drafts.left?.selection,
      chart,
      isEditable: !!chart,
      problems: [],
      sought: undefined,
      edition: 0,
      delivery: 'taken',
      earlier: [],
      past: [],
      future: [],
    }));
    this.show(this.checked(this.archive.read() ?? this.original), {});
    this.listEarlier();
    this.archive.shelf.watch(this.listEarlier);
    if (stage.remote) return;
    this.archive.watch((version) => {
      dismiss();
      this.show(this.checked(version), { past: this.pastWithNow(), future: [] });
    });
  }

  /** Whether anything of the user's would go with the present version. */
  get hasWork(): boolean {
    if (this.drafts.left || this.stage.inputs?.read().length) return true;
    return this.stage.remote ? !this.version.isGiven : !isSameWork(this.version, this.original);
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
    const version = { ...this.version, text, isDraft: text !== this.version.drawn, isGiven: false };
    if (isBurst) this.keep(version);
    else this.commit(version);
    this.typedAt = performance.now();
  }

  finish(): void {
    if (this.version.isDraft) this.keep(...this.finished(this.version.text));
  }

  /** As `finish`, and also for a finished text that a game has refused or never got. */
  apply(): void {
    this.stage.remote?.forgetRefusal();
    this.finish();
    this.amend(this.checked(this.version));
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
    this.commit({ ...this.version, pins, isGiven: false });
  }

  /** For boxes that the layout has placed. That is no step of the user's, so none to undo. */
  adoptPins(pins: Pins): void {
    this.keep({ ...this.version, pins: { ...pins, ...this.version.pins } });
  }

  /** Puts other work in the place of this, which can then be chosen among the earlier work. */
  replace({ inputs, halfTyped, ...work }: Work): void {
    const { version, edition, chart } = this.store.getState();
    const { hasWork } = this;
    const { running, givenPins } = version;
    const old = { inputs: this.stage.inputs?.read(), halfTyped: this.drafts.left };
    const next = this.checked({ running, ...work, givenPins });
    // A field stays half typed if the new chart has the very thing that it belongs to.
    const at = old.halfTyped?.selection;
    const isStillThere =
      chart && at && isSame(valueAt(chart, at), valueAt(parseChart(next.drawn ?? running), at));
    this.drafts.left = halfTyped ?? (isStillThere ? old.halfTyped : undefined);
    const isStep =
      !isSameWork(next, version) || !isSame(inputs ?? old.inputs ?? [], old.inputs ?? []);
    this.keep(next, {
      ...(isStep && { past: this.pastWithNow(inputs), future: [] }),
      edition: edition + 1,
      selection: this.drafts.left?.selection,
      sought: undefined,
    });
    if (inputs) this.stage.inputs?.write(inputs);
    if (hasWork) this.shelve(version, old);
  }

  /** For a stage that learns only later how a chart fares. The text is judged again. */
  amend(facts: Partial<Version> = {}): void {
    const version = { ...this.version, ...facts };
    const also = { problems: this.problemsIn(version) };
    if (isSame(version, this.version)) this.show(version, also);
    else this.keep(version, also);
  }

  undo(): void {
    const { past, future } = this.store.getState();
    this.travel(past.at(-1), past.slice(0, -1), [...future, this.now(past.at(-1)?.inputs)]);
  }

  redo(): void {
    const { future } = this.store.getState();
    this.travel(future.at(-1), this.pastWithNow(future.at(-1)?.inputs), future.slice(0, -1));
  }

  /** The work with this as its finished text. Positions and the selection follow their states. */
  private finished(text: string, known?: Moves): [Version, Pick<Step, 'selection'>] {
    const { version, chart, selection } = this.store.getState();
    const next = this.checked({ ...version, text, isDraft: false, isGiven: false });
    if (!chart || next.drawn !== text) return [next, { selection }];
    const moves = known ?? movesBetween(chart, parseChart(text), selection);
    this.lineage.note(chart, parseChart(text), moves);
    return [
      { ...next, pins: movePins(version.pins, moves) },
      { selection: selection && movePath(selection, moves) },
    ];
  }

  private checked(version: Version): Version {
    if (!this.original.text) return { ...this.original, pins: version.pins };
    return checkedAt(this.stage, version, this.version.running);
  }

  private problemsIn({ text, trusted }: Version): readonly Problem[] {
    return this.original.text ? verdictAt(this.stage, text, trusted).problems : [];
  }

  /** With the inputs, if others are about to take their place. */
  private now(nextInputs: Step['inputs']): Step {
    const { version, selection } = this.store.getState();
    return { version, selection, inputs: nextInputs && this.stage.inputs?.read() };
  }

  private pastWithNow(nextInputs?: Step['inputs']): Step[] {
    return [...this.store.getState().past, this.now(nextInputs)].slice(-UNDO_LIMIT);
  }

  private commit(version: Version, also: Partial<SheetState> = {}): void {
    if (isSameWork(version, this.version)) this.keep(version, also);
    else this.keep(version, { ...also, past: this.pastWithNow(), future: [] });
  }

  private travel(step: Step | undefined, past: Step[], future: Step[]): void {
    if (step) this.keep(this.checked(step.version), { selection: step.selection, past, future });
    if (step?.inputs) this.stage.inputs?.write(step.inputs);
  }

  private keep(version: Version, also: Partial<SheetState> = {}): void {
    this.show(version, also);
    // Windows on two tabs of a game do not follow each other, and must not overwrite each other.
    const foreign = this.stage.remote && this.archive.readForeign();
    this.archive.write(version);
    if (foreign && !foreign.isGiven && !isSameWork(foreign, version)) this.shelve(foreign);
  }

  private shelve(version: Version, belongings?: Belongings): void {
    this.archive.shelf.add({ ...belongings, version, time: Date.now() });
    this.listEarlier();
  }

  private readonly listEarlier = (): void => {
    this.store.setState({ earlier: this.archive.shelf.list() });
  };

  /** All changes at once, since the editor answers any change by comparing its text with this. */
  private show(version: Version, also: Partial<SheetState>): void {
    const old = this.version;
    const next = { ...this.store.getState(), ...also, version };
    this.typedAt = -Infinity;
    if (version.drawn !== old.drawn) next.chart = parseChart(version.drawn ?? version.running);
    if (version.text !== old.text) next.problems = this.problemsIn(version);
    next.isEditable = !!next.chart && version.text === version.drawn;
    if (version.running !== old.running)
      this.stage.run(
        parseChart(version.running),
        this.lineage.between(parseChart(old.running), parseChart(version.running)),
        version.pins,
      );
    next.delivery = this.stage.remote?.delivery() ?? 'taken';
    this.store.setState(next);
  }
}
