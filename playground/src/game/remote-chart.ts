// A chart that runs in the game. Only the game can tell whether it is good, and it does so later.
import { ChartError, parseChart, type Chart } from 'enum-fsm/chart';
import { tell } from '../browser/notices';
import { verdictOn } from '../chart/problems';
import { chartText } from '../chart/text';
import { Sheet, type Stage } from '../work/sheet';
import type { Verdict } from './messages';

export interface Courier {
  isUp(): boolean;
  /** The answer may never come, if the game is reloaded. */
  deliver(text: string, answer: (problems: Verdict['problems']) => void): void;
}

const OFFLINE = [{ message: 'This machine is out of reach, so the edit has not been applied.' }];

export class RemoteChart implements Stage {
  readonly isRemote = true;
  readonly sheet: Sheet;
  /** The last chart that the game took, and the last that it was given, as `chartText` has them. */
  private accepted: string;
  private sent: string | undefined;
  private readonly refused = new Map<string, Verdict['problems']>();

  constructor(
    name: string,
    readonly key: string,
    chart: Chart,
    private readonly courier: Courier,
  ) {
    this.accepted = chartText(chart);
    this.sheet = new Sheet(name, chart, this);
    this.meet(chart);
  }

  /** Shows what the game runs. Other work is put aside, as connecting must not change the game. */
  meet(chart: Chart): void {
    const { text, pins } = this.sheet.version;
    this.sent = this.accepted = chartText(chart);
    this.refused.clear();
    const shown = verdictOn(text, () => undefined).chart;
    if (shown && chartText(shown) === this.accepted) {
      this.sheet.setRunning(text);
      return;
    }
    const hadWork = text !== this.sheet.original.text;
    this.sheet.replace({ text: this.accepted, pins });
    if (hadWork) tell('The game runs another chart than yours, which is now under Earlier charts.');
  }

  readonly rehearse = (chart: Chart): void => {
    const text = chartText(chart);
    if (text === this.accepted) return;
    const problems = this.refused.get(text) ?? (this.courier.isUp() ? [] : OFFLINE);
    if (!problems.length) return;
    const blank = { file: undefined, line: undefined, path: undefined, suggestion: undefined };
    throw new ChartError(problems.map((problem) => ({ ...blank, ...problem })));
  };

  readonly run = (chart: Chart): void => {
    const text = chartText(chart);
    // While the sheet is being made, it shows what was stored, which nobody has asked to run.
    if (this.sent === undefined || this.sent === text) return;
    this.sent = text;
    this.courier.deliver(text, (problems) => {
      if (problems.length) this.refuse(text, problems);
      else this.accepted = text;
    });
  };

  private refuse(text: string, problems: Verdict['problems']): void {
    this.refused.set(text, problems);
    if (this.sent !== text) return;
    this.sent = this.accepted;
    this.sheet.setRunning(this.accepted);
  }
}

/** `undefined` for what is no chart, so that the machine is shown as one in code. */
export function chartIn(json: string | null): Chart | undefined {
  try {
    return json === null ? undefined : parseChart(json);
  } catch (error) {
    if (error instanceof ChartError) return undefined;
    throw error;
  }
}
