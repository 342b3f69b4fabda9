// Follows the one machine that the playground shows. It only reads, and calls none of the game's code.
import type { Chart } from '../../chart/internal.js';
import { regionsOf, spawnedChildren } from '../../nest/internal.js';
import { FSMError, type Machine, type StateId } from '../../seam/index.js';
import { describeGraph } from '../describe.js';
import { explain } from '../explain/index.js';
import type { Happening } from '../trace/entry.js';
import { listen } from '../trace/listen.js';
import type { Activity, Report } from './messages.js';
import type { Member } from './roster.js';

/** Of a frame with more, the last ones are sent. */
const MOST_ENTRIES = 100;
/** In frames: how often an explanation's times are brought up to date. */
const EXPLAIN_EVERY = 10;

export class Reporter {
  readonly stop: () => void;
  private state: readonly StateId[] | null = null;
  private entries: Happening[] = [];
  private isShapeDue = true;
  private framesToExplain = 0;
  /** The one that the playground knows of. */
  private chart: Chart | undefined;
  /** In JSON, what the playground has of each part. */
  private readonly sent = new Map<keyof Report, string>();

  constructor(
    readonly name: string,
    readonly member: Member,
  ) {
    this.stop = listen(member.machine, (happening) => {
      if (this.entries.push(happening) > MOST_ENTRIES) this.entries.shift();
    });
  }

  /** Nothing tells of a new rule or a disabled state, so the description is compared now and then. */
  reviewShape(): void {
    this.isShapeDue = true;
  }

  noteChart(): void {
    this.chart = this.member.editing?.charts.latest;
  }

  explain(state: readonly StateId[] | null): void {
    if (!state) this.sent.delete('explanation');
    this.state = state;
    this.framesToExplain = 0;
  }

  /** Called once a frame. `undefined` if there is nothing new, which is cheap to find. */
  report(): Report | undefined {
    const { machine, editing } = this.member;
    if (editing?.charts.latest !== this.chart) {
      // An edit from before a reload, or of another machine of this definition, has ended.
      this.noteChart();
      this.sent.clear();
      this.reviewShape();
    }
    const { name, state, entries, isShapeDue } = this;
    const hasMoved = entries.length > 0;
    const isExplanationDue = !!state && (this.framesToExplain-- <= 0 || hasMoved);
    if (!hasMoved && !isShapeDue && !isExplanationDue) return undefined;

    const report: Report = { name };
    if (!this.sent.has('description'))
      report.first = { chart: editing ? JSON.stringify(editing.charts.latest) : null };
    if (isShapeDue) this.addIfNew(report, 'description', describeGraph(machine.graph));
    if (hasMoved) report.entries = entries;
    if (hasMoved || report.description) report.activity = activityOf(machine);
    if (isExplanationDue) {
      this.addIfNew(report, 'explanation', { state, text: explanationOf(machine, state) });
      this.framesToExplain = EXPLAIN_EVERY;
    }
    this.isShapeDue = false;
    this.entries = [];
    return Object.keys(report).length > 1 ? report : undefined;
  }

  private addIfNew<Part extends keyof Report>(
    report: Report,
    part: Part,
    value: Report[Part],
  ): void {
    const json = JSON.stringify(value);
    if (this.sent.get(part) !== json) report[part] = value;
    this.sent.set(part, json);
  }
}

function activityOf(machine: Machine | undefined): Activity | null {
  if (!machine?.visit) return null;
  const { node } = machine.visit;
  const children = spawnedChildren.get(machine);
  return {
    state: node.id,
    inside: regionsOf(node).map((region) => activityOf(children?.get(region))),
  };
}

function explanationOf(machine: Machine, path: readonly StateId[]): string {
  try {
    return explain<StateId, object>(
      machine,
      path.length > 1 ? path.join('/') : (path[0] as StateId),
    );
  } catch (error) {
    if (error instanceof FSMError) return error.message; // The state is not, or no longer, there.
    throw error;
  }
}
