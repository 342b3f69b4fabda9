// All that the page knows of the chosen machine, and how a report adds to it.
import type { Description } from 'enum-fsm/inspect';
import { figureOfDescription } from '../figure/from-description';
import type { Figure } from '../figure/model';
import { narrate, type LogEntry } from '../run/story';
import type { Sheet } from '../work/sheet';
import type { Activity, Entry, Report } from './messages';
import { byName, entryByName } from './naming';

const LOG_LIMIT = 400;

export interface View {
  sheet: Sheet;
  /** Nothing in it is active. */
  shape: Description;
  /** Drawn from that, for a machine that has no chart to draw. */
  figure: Figure;
  activity: Activity | null;
  log: LogEntry[];
  explanation: Report['explanation'];
}

export function firstView(sheet: Sheet, shape: Description): View {
  const figure = figureOfDescription(byName(shape));
  return { sheet, shape, figure, activity: null, log: [], explanation: undefined };
}

export function withReport(view: View, report: Report, tick: number): View {
  const { description: shape = view.shape, activity = view.activity, entries } = report;
  const figure = shape === view.shape ? view.figure : figureOfDescription(byName(shape));
  const log = entries
    ? withEntries(
        view.log,
        entries.map((it) => entryByName(it, shape)),
        tick,
        figure,
      )
    : view.log;
  const explanation = report.explanation ?? view.explanation;
  return { sheet: view.sheet, shape, figure, activity, log, explanation };
}

function withEntries(old: LogEntry[], entries: Entry[], tick: number, figure: Figure): LogEntry[] {
  const log = [...old];
  for (const entry of entries) {
    const { from, to, label, event, reason } = entry;
    const index = (log.at(-1)?.index ?? -1) + 1;
    const whole = { ...entry, from, to, label, event, reason, index, time: 0 };
    log.push({ ...whole, tick, why: narrate(whole, figure) });
  }
  return log.slice(-LOG_LIMIT);
}
