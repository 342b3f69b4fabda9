// The inputs of a chart that has no scene, which the user sets by hand.
import type { Chart } from 'enum-fsm/chart';
import * as z from 'zod/mini';
import { Slot } from '../browser/storage';
import type { InputValue, Readers } from '../chart/conditions';
import { textOf } from '../chart/identity';
import { restingValues } from '../chart/resting';
import { inputsIn, isFlag, type Input } from '../chart/vocabulary';

export const Settings = z.array(
  z.object({ name: z.string(), value: z.union([z.boolean(), z.number(), z.string()]) }),
);
export type Settings = z.infer<typeof Settings>;

/** What the user has set outlasts a restart and a reload. */
export const savedSettings = new Slot('inputs', Settings);

export class Desk {
  private inputs: Input[] = [];
  private chart: Chart | undefined;
  private resting = new Map<string, InputValue>();
  /** By a chart's text, so that Undo also takes back what an edit did to the inputs. */
  private readonly rested = new Map<string, Map<string, InputValue>>();

  /** The settings are in the world, so that a rewind takes them along. */
  constructor(private readonly world: { settings: Settings }) {}

  /** `load` wires the chart to its inputs. If it throws, nothing changes. */
  serve(chart: Chart, load: (inputs: Readers) => void): void {
    const inputs = inputsIn(chart);
    load(this.readers(inputs));
    const before = this.chart && { chart: this.chart, values: this.resting };
    this.resting = this.rested.get(textOf(chart)) ?? restingValues(chart, inputs, before);
    this.rested.set(textOf(chart), this.resting);
    this.chart = chart;
    this.inputs = inputs;
  }

  readers(inputs = this.inputs): Readers {
    return Object.fromEntries(inputs.map((input) => [input.name, () => this.valueOf(input)]));
  }

  controls(): (Input & { value: InputValue })[] {
    return this.inputs.map((input) => ({ ...input, value: this.valueOf(input) }));
  }

  set(name: string, value: InputValue): void {
    const including = (settings: Settings): Settings => [
      ...settings.filter((it) => it.name !== name),
      { name, value },
    ];
    this.world.settings = including(this.world.settings);
    // After a rewind, or beside another tab, the world's other settings may be old.
    savedSettings.write(including(savedSettings.read() ?? []));
  }

  /** Takes over what another tab has set. */
  adopt(settings: Settings): void {
    this.world.settings = settings;
  }

  private valueOf(input: Input): InputValue {
    const value = this.world.settings.find(({ name }) => name === input.name)?.value;
    // An edit may have turned a switch into a number, or back.
    const fits = value !== undefined && isFlag(input) === (typeof value === 'boolean');
    return fits ? value : (this.resting.get(input.name) ?? false);
  }
}
