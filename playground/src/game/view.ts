// All that the page knows of the chosen machine, and how a report adds to it.
import type { Description } from 'enum-fsm/inspect';
import { figureOfDescription } from '../figure/from-description';
import type { Figure } from '../figure/model';
import { extended } from '../run/log';
import type { LogEntry } from '../run/story';
import type { Sheet } from '../work/sheet';
import type { Activity, Report } from './messages';
import { byName, entryByName, withActivity } from './naming';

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
  const named = entries?.map((it) => entryByName(it, shape));
  const log = named
    ? extended(view.log, named, { tick, figure, now: withActivity(shape, activity) })
    : view.log;
  const explanation = report.explanation ?? view.explanation;
  return { sheet: view.sheet, shape, figure, activity, log, explanation };
}
