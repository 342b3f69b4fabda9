import type { Chart } from 'enum-fsm/chart';
import { vocabularyIn } from '../chart/vocabulary';
import { Runner } from '../run/runner';
import { SCENARIOS, type ScenarioId } from '../scenarios';
import { savedSettings, type Settings } from '../scenarios/desk';
import type { Scenario } from '../scenarios/types';
import type { Editing } from './editing';
import { Sheet, type Work } from './sheet';

/** A scenario as the user has it: the running scene, and a sheet for each of its diagrams. */
export class Workspace {
  readonly scenario: Scenario;
  readonly runner: Runner;
  readonly sheets: readonly Sheet[];

  constructor(readonly id: ScenarioId) {
    this.scenario = SCENARIOS[id];
    this.runner = new Runner(this.scenario);
    const { charts, diagrams = [id] } = this.scenario;
    const adopt = (settings: Settings): void => {
      this.runner.intervene(() => this.runner.scene.desk?.adopt(settings));
    };
    const inputs = this.runner.scene.desk && {
      read: () => savedSettings.read() ?? [],
      write(settings: Settings): void {
        savedSettings.write(settings);
        adopt(settings);
      },
    };
    this.sheets = (charts ? Object.keys(charts) : diagrams).map(
      (name) =>
        new Sheet(name, charts?.[name], {
          inputs,
          rehearse: (chart) => {
            this.rehearse(name, chart);
          },
          run: (chart) => {
            this.runner.load(name, chart);
          },
          takesAnyInput: !!this.runner.scene.desk,
          lineage: this.runner.editions.get(name)?.lineage,
        }),
    );
    this.runner.restart();
    const unfinished = this.sheets.findIndex(({ drafts }) => drafts.left);
    if (unfinished > 0) this.runner.follow(unfinished);
    if (inputs) savedSettings.watch(adopt);
  }

  /** That of the actor being followed. */
  get sheet(): Sheet {
    return this.sheetOf(this.runner.controls.getState().followed);
  }

  sheetOf(actor: number): Sheet {
    const sheet = this.sheets[actor] ?? this.sheets.at(-1);
    if (!sheet) throw new RangeError(`${this.scenario.title} has no chart.`);
    return sheet;
  }

  /** Loads a chart into a spare scene, so that a bad one throws its `ChartError` and harms nothing. */
  rehearse(sheet: string, chart: Chart): void {
    this.scenario.create().load?.(sheet, chart);
  }

  /** Puts other work on a sheet, and begins the scene again with it. */
  replace(sheet: Sheet, work: Work): void {
    sheet.replace({ ...work, inputs: work.inputs ?? [] });
    if (this.sheets.length > 1) this.runner.follow(this.sheets.indexOf(sheet));
    this.runner.restart();
  }

  editing(sheet: Sheet): Editing {
    const { parts, caveat } = this.scenario;
    return {
      sheet,
      caveat,
      isComplete: !!parts,
      vocabulary: () =>
        parts
          ? { inputs: Object.keys(parts.inputs ?? {}), actions: Object.keys(parts.actions ?? {}) }
          : vocabularyIn(sheet.store.getState().chart),
      replace: (work) => {
        this.replace(sheet, work);
      },
    };
  }
}

const workspaces = new Map<ScenarioId, Workspace>();

export function workspaceOf(id: ScenarioId): Workspace {
  const workspace = workspaces.get(id) ?? new Workspace(id);
  workspaces.set(id, workspace);
  return workspace;
}
