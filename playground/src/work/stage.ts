// Where a sheet's chart runs, and which of its texts can run there.
import { parseChart, type Chart } from 'enum-fsm/chart';
import type { Lineage } from '../chart/identity';
import { misspeltInputs, trustedInputs } from '../chart/misspelt';
import type { Moves } from '../chart/moves';
import type { Pins } from '../chart/pins';
import { canRun, verdictOn, type Verdict } from '../chart/problems';
import type { Settings } from '../scenarios/desk';
import type { Version } from './version';

/** How the last chart has fared. A scene takes it at once, and a game in its own time. */
export type Delivery = 'taken' | 'awaited' | 'refused' | 'unreachable';

export interface Stage {
  /** Throws the `ChartError` that running the chart would, and changes nothing. */
  rehearse: (chart: Chart) => void;
  /** `moves` says what became of the states of the chart that ran before. */
  run: (chart: Chart, moves: Moves, pins: Pins) => void;
  /** If so, a misspelt input runs as one of its own. */
  takesAnyInput?: boolean;
  /** For a stage that follows states further back than the chart before. */
  lineage?: Lineage;
  /** Where the user sets the inputs by hand. */
  inputs?: { read: () => Settings; write: (settings: Settings) => void };
  /** What the work is stored under, if not the sheet's name. */
  key?: string;
  /** A game's: its code may say where the chart starts, and no other tab may change it. */
  remote?: { delivery: () => Delivery; forgetRefusal: () => void };
}

export function verdictAt(stage: Stage, text: string, trusted?: string[]): Verdict {
  const doubts = stage.takesAnyInput ? (chart: Chart) => misspeltInputs(chart, trusted) : undefined;
  return verdictOn(text, stage.rehearse, { needsInitial: !stage.remote, doubts });
}

/** The work with a `drawn` that can be drawn and a `running` that can run, each the latest. */
export function checkedAt(stage: Stage, version: Version, fallback: string): Version {
  const texts = new Set([
    version.isDraft ? undefined : version.text,
    version.drawn,
    version.running,
  ]);
  const latest = (isFit: (text: string) => unknown): string =>
    [...texts].find((text) => text !== undefined && isFit(text)) ?? fallback;
  const running = latest((text) => canRun(verdictAt(stage, text)));
  return {
    ...version,
    drawn: latest((text) => verdictOn(text, () => undefined).chart),
    running,
    trusted: stage.takesAnyInput ? trustedInputs(parseChart(running), version.trusted) : undefined,
  };
}
