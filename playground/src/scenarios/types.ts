import type { Machine } from 'enum-fsm';
import type { Chart } from 'enum-fsm/chart';
import type { Point } from '../../../examples/shared/geometry';
import type { Simulation } from '../../../examples/shared/simulation';
import type { Input } from '../chart/vocabulary';
import type { Pen } from './pen';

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

export type InputValue = boolean | number | string;

/** One run of a scenario, and how to show and steer it. */
export interface Scene {
  readonly simulation: Simulation<object>;
  paint(pen: Pen, followed: number): void;
  /** Where the actors are, in their order, if a click can pick one. */
  positions?(): readonly Point[];
  gauges?(followed: number): Gauge[];
  /** Throws a `ChartError`, and then changes nothing. */
  load?(sheet: string, chart: Chart): void;
  /** The running sub-machines that code can reach. */
  children?(): (Machine | undefined)[];
  setKey?(key: string, isDown: boolean): void;
  inputs?(): (Input & { value: InputValue })[];
  setInput?(name: string, value: InputValue): void;
}

export interface Scenario {
  readonly title: string;
  readonly hint: string;
  /** Of the world, in its own units. */
  readonly size: { width: number; height: number };
  /** Its charts by name: one for all actors, or one for each. None, if its machine is code. */
  readonly charts?: Readonly<Record<string, Chart>>;
  /** What its charts may name. Without this, they may name anything. */
  readonly parts?: { inputs?: object; actions?: object };
  /** What one has to know to edit its states. */
  readonly caveat?: string;
  readonly keys?: readonly Key[];
  create(): Scene;
}
