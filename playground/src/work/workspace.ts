import { parseChart, type Chart } from 'enum-fsm/chart';
import { problemsOf } from '../chart/text';
import { actionsIn, inputsIn } from '../chart/vocabulary';
import { Runner } from '../run/runner';
import { SCENARIOS, type ScenarioId } from '../scenarios';
import type { Scenario } from '../scenarios/types';
import { Sheet } from './sheet';

/** A scenario as the user has it: the running scene, and a sheet for each of its diagrams. */
export class Workspace {
  readonly scenario: Scenario;
  readonly runner: Runner;
  private readonly sheets: Sheet[];

  constructor(readonly id: ScenarioId) {
    this.scenario = SCENARIOS[id];
    this.runner = new Runner(this.scenario.create());
    this.sheets = Object.entries(this.scenario.charts ?? { [id]: undefined }).map(
      ([name, original]) =>
        new Sheet(name, original, (chart) => {
          this.runner.scene.load?.(name, chart);
          this.runner.publish();
        }),
    );
    this.restart();
  }

  /** That of the actor being followed. */
  get sheet(): Sheet {
    return this.sheetOf(this.runner.controls.getState().followed);
  }

  sheetOf(actor: number): Sheet {
    const sheet = this.sheets[actor] ?? this.sheets[0];
    if (!sheet) throw new RangeError(`${this.scenario.title} has no chart.`);
    return sheet;
  }

  /** Begins the scene again, with the charts as they are. */
  restart(): void {
    const scene = this.scenario.create();
    for (const { name, store } of this.sheets)
      scene.load?.(name, parseChart(store.getState().running));
    this.runner.restart(scene);
  }

  /** Loads a chart into a spare scene, so that a bad one throws its `ChartError` and harms nothing. */
  rehearse(chart: Chart): void {
    this.scenario.create().load?.(this.sheet.name, chart);
  }

  /** Whether the scene has all that a chart names. */
  accepts(chart: Chart): boolean {
    if (!this.runner.scene.load) return false;
    return !problemsOf(() => {
      this.rehearse(chart);
    }).length;
  }

  /** A condition for a new rule to begin with. */
  someInput(): string {
    return this.vocabulary().inputs[0] ?? 'time > 1';
  }

  /** The names to offer in the forms. */
  vocabulary(): { inputs: string[]; actions: string[] } {
    const { parts } = this.scenario;
    const { chart } = this.sheet.store.getState();
    if (parts || !chart)
      return {
        inputs: Object.keys(parts?.inputs ?? {}),
        actions: Object.keys(parts?.actions ?? {}),
      };
    return { inputs: inputsIn(chart).map(({ name }) => name), actions: actionsIn(chart) };
  }
}

const workspaces = new Map<ScenarioId, Workspace>();

export function workspaceOf(id: ScenarioId): Workspace {
  const workspace = workspaces.get(id) ?? new Workspace(id);
  workspaces.set(id, workspace);
  return workspace;
}
