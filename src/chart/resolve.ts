// Turns a chart's names into states and functions. It changes no machine.
import { nameOf, quote, type Graph, type StateId } from '../seam/index.js';
import type { Reader } from './compile.js';
import type { Chart, ChartChild, ChartRule, ChartState } from './format.js';
import { Names } from './names.js';
import { Place, excerpt, within } from './problems.js';
import { isChartOnly } from './sections.js';
import { lookUp, type Vocabulary } from './vocabulary.js';

export const DEFAULT = Symbol('Default');
export const REMAIN = Symbol('Remain');
export type Target = StateId | typeof DEFAULT | typeof REMAIN;

export type ResolvedRule = { readonly label: string | undefined } & (
  | {
      readonly kind: 'when';
      readonly guard: Reader;
      readonly to: Target;
      readonly otherwise: Target;
    }
  | { readonly kind: 'switch'; readonly input: Reader; readonly cases: ReadonlyMap<string, Target> }
  | {
      readonly kind: 'after' | 'event';
      readonly delay?: number;
      readonly event?: string;
      readonly guard: Reader | undefined;
      readonly to: Target;
      readonly reenter: boolean | undefined;
    }
);

export interface ResolvedState {
  readonly color: string | undefined;
  readonly enter: readonly Reader[];
  readonly update: readonly Reader[];
  readonly exit: readonly Reader[];
  readonly rules: readonly ResolvedRule[];
  readonly children: readonly ResolvedChild[];
}

export interface ResolvedMachine {
  readonly initial: StateId | undefined;
  /** `'*'` is among them, if the chart has it. */
  readonly sections: ReadonlyMap<StateId, ResolvedState>;
  /** Every state that the chart names, as a section or otherwise. */
  readonly mentioned: ReadonlySet<StateId>;
}

export interface ResolvedChild extends ResolvedMachine {
  readonly entry: readonly {
    readonly guard: Reader;
    readonly to: StateId;
    readonly label: string;
  }[];
  readonly exits: readonly (readonly [from: StateId, to: StateId])[];
  readonly final: readonly StateId[];
  readonly history: boolean;
}

const SPECIAL_TARGETS = new Names<Target>([
  ['Default', DEFAULT],
  ['Remain', REMAIN],
]);

export function resolveChart(chart: Chart, graph: Graph, vocabulary: Vocabulary): ResolvedMachine {
  const place = new Place(chart);
  const resolver = new Resolver(place.at('states'), vocabulary, graph);
  const machine = resolver.machine(place.at('initial'));
  const { initial } = graph.options;
  if (initial !== undefined && !graph.closed && !graph.rows && !machine.sections.has(initial)) {
    vocabulary.report.add(
      place.at('states'),
      `the machine's initial state ${quote(initial)} has no section.`,
    );
  }
  return machine;
}

/** The states that code has given a machine, by every name that they go by. */
function statesInCode(graph: Graph): Names<StateId> {
  const ids = [...graph.nodes.values()].filter((node) => !isChartOnly(node)).map(({ id }) => id);
  const { states = [] } = graph.options;
  const keys = Array.isArray(states)
    ? []
    : Object.entries(states).filter(([, id]) => typeof id === 'string' && graph.nodes.has(id));
  return new Names([...ids.map((id) => [nameOf(graph, id), id] as const), ...keys]);
}

/** Resolves one machine of a chart: the top one, which has a graph already, or a child. */
class Resolver {
  private readonly sections = new Map<StateId, Place<ChartState>>();
  private readonly mentioned = new Set<StateId>();
  private readonly states: Names<StateId>;

  constructor(
    place: Place<Chart['states']>,
    private readonly vocabulary: Vocabulary,
    graph?: Graph,
  ) {
    const { report } = vocabulary;
    const known = graph ? statesInCode(graph) : new Names<StateId>([]);
    const isClosed = !!graph?.closed || !!graph?.rows;
    const named: [string, StateId][] = [];
    for (const section of within(place)) {
      const name = String(section.key);
      const isNew = name === '*' || (!isClosed && !known.match(name).length);
      const id = isNew ? name : lookUp(report, section, 'state', name, known);
      const twin = id === undefined ? undefined : this.sections.get(id);
      if (twin)
        report.add(
          section,
          `section ${excerpt(name)} is repeated: it is the same state as ${excerpt(String(twin.key))}.`,
        );
      // A faulty section goes under a key of its own, so that its content is still checked.
      this.sections.set(id === undefined || twin ? `\0${name}` : id, section);
      if (id !== undefined && name !== '*') named.push([name, id]);
    }
    this.states = isClosed ? known : new Names(named);
    for (const [, id] of named) this.mentioned.add(id);
  }

  machine(initial: Place<string | undefined>): ResolvedMachine {
    return {
      initial: initial.value === undefined ? undefined : this.state(initial as Place<string>),
      sections: new Map([...this.sections].map(([id, section]) => [id, this.section(section)])),
      mentioned: this.mentioned,
    };
  }

  private section(place: Place<ChartState>): ResolvedState {
    const actions = (moment: 'enter' | 'update' | 'exit'): Reader[] =>
      within(place.at(moment)).map((name) => this.vocabulary.action(name));
    return {
      color: place.value.color,
      enter: actions('enter'),
      update: actions('update'),
      exit: actions('exit'),
      rules: within(place.at('rules')).map((rule) => this.rule(rule)),
      children: within(place.at('children')).map((child) => this.child(child)),
    };
  }

  private rule(place: Place<ChartRule>): ResolvedRule {
    const rule = place.value;
    const text = (key: string): Place<string> =>
      (place as Place as Place<Record<string, string>>).at(key);
    const condition = (key: string): Reader => this.vocabulary.condition(text(key));
    if ('when' in rule) {
      const otherwise = rule.else === undefined ? REMAIN : this.target(text('else'));
      return {
        kind: 'when',
        guard: condition('when'),
        to: this.target(text('to')),
        otherwise,
        label: rule.label ?? rule.when,
      };
    }
    if ('switch' in rule) {
      const cases = within(new Place(rule.cases, place, 'cases')).map(
        (item) => [String(item.key), this.target(item)] as const,
      );
      return {
        kind: 'switch',
        input: condition('switch'),
        cases: new Map(cases),
        label: rule.label ?? rule.switch,
      };
    }
    return {
      ...('after' in rule
        ? { kind: 'after', delay: rule.after }
        : { kind: 'event', event: rule.event }),
      guard: rule.if === undefined ? undefined : condition('if'),
      to: this.target(text('to')),
      reenter: rule.reenter,
      label: rule.label ?? rule.if,
    };
  }

  private child(place: Place<ChartChild>): ResolvedChild {
    const inner = new Resolver(place.at('states'), this.vocabulary);
    return {
      ...inner.machine(place.at('initial')),
      entry: within(place.at('entry')).map((entry) => ({
        guard: this.vocabulary.condition(entry.at('when')),
        to: inner.state(entry.at('to')),
        label: entry.value.when,
      })),
      exits: within(place.at('exits')).map((exit) => [
        inner.state(exit, String(exit.key)),
        this.state(exit),
      ]),
      final: within(place.at('final')).map((name) => inner.state(name)),
      history: place.value.history ?? false,
    };
  }

  private state(place: Place<string>, name: string = place.value): StateId {
    const id = lookUp(this.vocabulary.report, place, 'state', name, this.states) ?? name;
    this.mentioned.add(id);
    return id;
  }

  private target(place: Place<string>): Target {
    const target =
      lookUp<Target>(
        this.vocabulary.report,
        place,
        'state',
        place.value,
        this.states,
        SPECIAL_TARGETS,
      ) ?? REMAIN;
    if (typeof target !== 'symbol') this.mentioned.add(target);
    return target;
  }
}
