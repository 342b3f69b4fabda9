import type { Machine } from 'enum-fsm';
import type { Chart } from 'enum-fsm/chart';
import type { Point } from '../../../examples/shared/geometry';
import type { Simulation } from '../../../examples/shared/simulation';
import type { Readers } from '../chart/conditions';
import type { Desk } from './desk';
import type { Excerpt } from './excerpt';
import type { Keypad } from './keypad';
import type { Ink, Pen } from './pen';

export interface Gauge {
  name: string;
  value: number;
  max: number;
  text: string;
}

export interface Key {
  /** As in `KeyboardEvent.key`, with letters in lower case. */
  key: string;
  cap: string;
  does: string;
}

/** One run of a scenario, and how to show and steer it. */
export interface Scene {
  readonly simulation: Simulation<object>;
  paint(pen: Pen, followed: number): void;
  /** Where the actors are, in their order, if a click can pick one. One that is absent has no place. */
  positions?(): readonly (Point | undefined)[];
  /** Why an actor is not in the scene, where its machine is not updated. */
  absence?(actor: number): string | undefined;
  gauges?(followed: number): Gauge[];
  /** Throws a `ChartError`, and then changes nothing. */
  load?(sheet: string, chart: Chart): void;
  /** An actor's inputs, which can be read without changing the run. */
  readers?(machine: Machine): Readers;
  readonly keypad?: Keypad;
  /** Where the user sets the inputs by hand. */
  readonly desk?: Desk;
}

export interface Scenario {
  readonly title: string;
  readonly hint: string;
  /** Of the world, in its own units. */
  readonly size: { width: number; height: number };
  /** Its charts by name: one for all actors, or one for each. None, if its machine is code. */
  readonly charts?: Readonly<Record<string, Chart>>;
  /** Names for the diagrams of machines in code, if they differ. The last is for all further actors. */
  readonly diagrams?: readonly string[];
  /** What its charts may name. Without this, they may name anything. */
  readonly parts?: { inputs?: object; actions?: object };
  /** What one has to know to edit its states. */
  readonly caveat?: string;
  readonly keys?: readonly Key[];
  /** What the marks in the picture are. */
  readonly legend?: readonly { mark: string; ink: Ink; means: string }[];
  /** For a machine that has no chart to show. */
  readonly code?: Excerpt;
  create(): Scene;
}
