// A chart that runs in the game. Only the game can tell whether it is good, and it does so later.
import { ChartError, parseChart, type Chart } from 'enum-fsm/chart';
import * as z from 'zod/mini';
import { tell } from '../browser/notices';
import { Slot } from '../browser/storage';
import type { Moves } from '../chart/moves';
import { withLayout, withoutLayout, type Pins } from '../chart/pins';
import { problemsOf } from '../chart/problems';
import { chartText } from '../chart/text';
import { Sheet } from '../work/sheet';
import type { Delivery } from '../work/stage';
import { isSame } from '../work/version';
import { Verdict } from './messages';

export interface Courier {
  isUp(): boolean;
  /** The answer may never come, if the game is reloaded. */
  deliver(text: string, moves: Moves, answer: (problems: Verdict['problems']) => void): void;
}

const OFFLINE = [{ message: 'This machine is out of reach, so the edit has not been applied.' }];

const Refused = z.object({ gist: z.string(), problems: Verdict.shape.problems });
type Refused = z.infer<typeof Refused>;

export class RemoteChart {
  readonly sheet: Sheet;
  /** The last chart that the game is known to run. */
  private accepted: Chart;
  /** The last that it was given, until it answers. */
  private awaited: Chart | undefined;
  /** It holds only while that chart is shown, as the game may well take it another time. */
  private refusal: Refused | undefined;
  private readonly storedRefusal: Slot<Refused>;
  /** Until the game has said what it runs, nothing is sent to it. */
  private hasMet = false;
  private withdrawNotice: (() => void) | undefined;

  /** `chart` is what the game ran when it was last seen. */
  constructor(
    name: string,
    key: string,
    chart: Chart,
    private readonly courier: Courier,
  ) {
    this.accepted = chart;
    this.storedRefusal = new Slot(`refusal/${key}`, Refused);
    this.refusal = this.storedRefusal.read();
    const { rehearse, run, delivery, forgetRefusal } = this;
    this.sheet = new Sheet(name, chart, {
      key,
      rehearse,
      run,
      remote: { delivery, forgetRefusal },
    });
    this.sheet.store.subscribe(({ chart: shown }, before) => {
      if (shown !== before.chart && gistOf(shown) !== this.refusal?.gist) forgetRefusal();
    });
  }

  /**
   * Learns what the game runs. Work that builds on that chart stays, applied or not. Other work is
   * put aside, as connecting must not change the game.
   */
  meet(chart: Chart): void {
    const { sheet } = this;
    const { version } = sheet;
    const { text, pins: layout } = withoutLayout(chartText(chart));
    const isKnown = [this.accepted, this.awaited, chartIn(version.text)].some((it) =>
      isSameChart(it, chart),
    );
    const isLayoutNew = [{}, version.givenPins ?? {}, version.pins].every(
      (pins) => !isSame(pins, layout),
    );
    const pins = isLayoutNew ? layout : version.pins;
    this.accepted = bare(chart);
    this.awaited = undefined;

    if (!isKnown || isLayoutNew) {
      // Out of reach for now, so that nothing is sent.
      this.hasMet = false;
      const hadWork = sheet.hasWork;
      sheet.replace(isKnown ? { ...version, pins } : { text, running: text, pins, isGiven: true });
      const news = isKnown ? 'has another layout' : 'runs another chart';
      this.withdrawNotice?.();
      if (hadWork)
        this.withdrawNotice = tell(
          `The game ${news} than yours, which is now under Earlier charts.`,
        );
    }
    this.hasMet = true;
    this.settle(layout);
  }

  private get isUp(): boolean {
    return this.hasMet && this.courier.isUp();
  }

  private readonly delivery = (): Delivery => {
    if (!this.isUp) return 'unreachable';
    if (this.awaited) return 'awaited';
    return this.refusal ? 'refused' : 'taken';
  };

  private readonly forgetRefusal = (): void => {
    if (this.refusal) this.storedRefusal.take();
    this.refusal = undefined;
  };

  private readonly rehearse = (chart: Chart): void => {
    if (isSameChart(chart, this.awaited ?? this.accepted)) return;
    const refused = gistOf(chart) === this.refusal?.gist ? this.refusal.problems : undefined;
    const problems = this.isUp ? refused : OFFLINE;
    if (!problems) return;
    const blank = { file: undefined, line: undefined, path: undefined, suggestion: undefined };
    throw new ChartError(problems.map((problem) => ({ ...blank, ...problem })));
  };

  private readonly run = (chart: Chart, moves: Moves, pins: Pins): void => {
    if (!this.isUp || isSameChart(chart, this.awaited ?? this.accepted)) return;
    this.awaited = chart;
    // With its layout, as the game may save what it gets.
    this.courier.deliver(withLayout(chartText(chart), pins), moves, (problems) => {
      if (problems.length)
        this.storedRefusal.tryToWrite((this.refusal = { gist: gistOf(chart), problems }));
      else this.accepted = chart;
      if (this.awaited === chart) this.awaited = undefined;
      if (!this.awaited) this.settle(problems.length ? undefined : pins);
    });
  };

  /** Has the sheet say what the game runs, in the user's own spelling if there is one. */
  private settle(givenPins = this.sheet.version.givenPins): void {
    const { drawn, running } = this.sheet.version;
    const own = [drawn, running].find((text) => isSameChart(chartIn(text), this.accepted));
    this.sheet.amend({ running: own ?? chartText(this.accepted), givenPins });
  }
}

/** Without the positions that a download has put into it. */
export function bare(chart: Chart): Chart {
  return parseChart(withoutLayout(chartText(chart)).text);
}

/** The same however a chart is spaced and laid out. */
function gistOf(chart: Chart | undefined): string {
  return chart ? chartText({ ...chart, layout: undefined }) : '';
}

function isSameChart(a: Chart | undefined, b: Chart): boolean {
  return gistOf(a) === gistOf(b);
}

/** `undefined` for what is no chart, so that the machine is shown as one in code. */
export function chartIn(json: string | null | undefined): Chart | undefined {
  let chart: Chart | undefined;
  if (json) problemsOf(() => (chart = parseChart(json)));
  return chart;
}
