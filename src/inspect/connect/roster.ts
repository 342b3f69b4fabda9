// The machines of a link, by name. Being listed costs a machine nothing.
import { ChartError, parseChart, type Chart } from '../../chart/internal.js';
import { Machine, quote, type Graph } from '../../seam/index.js';
import { misuse } from './host.js';
import type { Edit, Verdict } from './messages.js';
import { expectRenames } from './renames.js';

export interface Member {
  readonly machine: Machine;
  readonly editing?: Editing;
}

interface Editing {
  /** Shared by the machines of one definition, as an edit reloads them all. */
  readonly charts: { readonly given: Chart; latest: Chart };
  readonly onEdit: (chart: Chart) => unknown;
}

export class Roster {
  readonly members = new Map<string, Member>();
  /** Rises when a name comes or goes. */
  edition = 0;
  /** Edits take turns, as a callback may be async and outlast a load of the playground. */
  editing: Promise<void> = Promise.resolve();
  private readonly charts = new WeakMap<Graph, Editing['charts']>();

  add(name: unknown, value: unknown): void {
    if (typeof name !== 'string') throw misuse(`a name is ${quote(name)}. Use a string.`);
    const member = value instanceof Machine ? { machine: value } : this.withChart(name, value);
    if (!this.members.has(name)) this.edition++;
    this.members.set(name, member);
  }

  remove(name: string): void {
    if (this.members.delete(name)) this.edition++;
  }

  /** Hands a well-formed chart to the machine's callback. It never rejects. */
  async edit({ id, name, text, renames }: Edit): Promise<Verdict> {
    const refusal = (message: string): Verdict => ({
      id,
      problems: [{ message, path: undefined }],
    });
    const member = this.members.get(name);
    if (!member?.editing) return refusal(`The game does not let ${quote(name)} be edited.`);
    try {
      const { onEdit, charts } = member.editing;
      const chart = parseChart(text);
      expectRenames(member.machine.graph, renames);
      await onEdit(chart);
      charts.latest = chart;
      return { id, problems: [] };
    } catch (error) {
      if (error instanceof ChartError)
        return { id, problems: error.problems.map(({ message, path }) => ({ message, path })) };
      // Its message may tell of the game's data, so it stays in the game.
      console.error(`connect: the onEdit of ${quote(name)} failed.`, error);
      return refusal("The game failed to load this chart. The game's console says why.");
    }
  }

  private withChart(name: string, value: unknown): Member {
    const { machine, chart, onEdit } = (value ?? {}) as Record<string, unknown>;
    const refuse = (problem: string): Error => misuse(`${quote(name)} ${problem}`);
    if (!(machine instanceof Machine))
      throw refuse(
        'is no machine. Use what createFSM or spawn made, or { machine, chart, onEdit }.',
      );
    if (onEdit === undefined) return { machine };
    if (typeof onEdit !== 'function')
      throw refuse(`has ${quote(onEdit)} as onEdit. Use a function.`);
    if (!(chart as Partial<Chart> | undefined)?.states)
      throw refuse('has onEdit but no chart. Pass the one that loadChart was given.');

    const known = this.charts.get(machine.graph);
    const given = chart as Chart;
    const charts =
      known?.given === given || known?.latest === given ? known : { given, latest: given };
    this.charts.set(machine.graph, charts);
    return { machine, editing: { charts, onEdit: onEdit as Editing['onEdit'] } };
  }
}
