import type { Chart } from 'enum-fsm/chart';
import { Lineage, movesByName } from '../chart/identity';
import type { Moves } from '../chart/moves';

/** The charts that a sheet's machines have run, by number. The first is the scene's own. */
export class Editions {
  readonly lineage = new Lineage();
  /** That of `chart`, the latest. */
  number = 0;
  private readonly earlier: Chart[] = [];
  private moves: Moves[] = [];

  constructor(public chart: Chart) {}

  add(chart: Chart): void {
    this.number = this.earlier.push(this.chart);
    this.chart = chart;
    this.moves = [];
  }

  at(number: number): Chart {
    return this.earlier[number] ?? this.chart;
  }

  movesFrom(number: number): Moves {
    const [old, { chart, lineage }] = [this.at(number), this];
    // The scene's code starts a machine in a state that it knows by name.
    return (this.moves[number] ??= number ? lineage.between(old, chart) : movesByName(old, chart));
  }
}
