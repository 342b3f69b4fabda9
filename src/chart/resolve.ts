// Turns a chart's names into states and functions. It changes no machine.
import { quote, type Graph, type StateId } from '../seam/index.js';
import type { Reader } from './compile.js';
import type { Chart, ChartChild, ChartRule, ChartState } from './format.js';
import { Names } from './names.js';
import { followPath, isPath } from './paths.js';
import { Place, excerpt, within } from './problems.js';
import {
  DEFAULT,
  REMAIN,
  type ChartTarget,
  type ResolvedChild,
  type ResolvedMachine,
  type ResolvedRule,
  type ResolvedState,
} from './resolved.js';
import { scopesInCode, statesInCode, type Scope } from './scope.js';
import { childGraph } from './sections.js';
import { lookUp, type Vocabulary } from './vocabulary.js';

const SPECIAL_TARGETS = new Names<StateId | typeof DEFAULT | typeof REMAIN>([
  ['Default', DEFAULT],
  ['Remain', REMAIN],
]);

export function resolveChart(chart: Chart, graph: Graph, vocabulary: Vocabulary): ResolvedMachine {
  const place = new Place(chart);
  const resolver = new Resolver(place.at('states'), vocabulary, () => graph);
  const machine = resolver.machine(place.at('initial'));
  const { initial } = graph.options;
  if (initial !== undefined && !graph.isComplete && !graph.rows && !machine.sections.has(initial)) {
    vocabulary.report.add(
      place.at('states'),
      `the machine's initial state ${quote(initial)} has no section.`,
    );
  }
  return machine;
}

/** Resolves one machine of a chart: the top one, which has a graph already, or a child. */
class Resolver implements Scope {
  private readonly sections = new Map<StateId, Place<ChartState>>();
  private readonly children = new Map<StateId, Resolver[]>();
  private readonly top: Resolver;
  readonly mentioned = new Set<StateId>();
  readonly states: Names<StateId>;

  constructor(
    place: Place<Chart['states']>,
    private readonly vocabulary: Vocabulary,
    readonly graph: () => Graph,
    top?: Resolver,
  ) {
    this.top = top ?? this;
    const { report } = vocabulary;
    const inCode = top ? undefined : graph();
    const known = inCode ? statesInCode(inCode) : new Names<StateId>([]);
    const isClosed = !!inCode?.isComplete || !!inCode?.rows;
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
      sections: new Map(
        Array.from(this.sections).map(([id, section]) => [id, this.section(id, section)]),
      ),
      mentioned: this.mentioned,
    };
  }

  inside(id: StateId): Scope[] {
    return [...this.childrenOf(id), ...(this.top === this ? scopesInCode(this.graph(), id) : [])];
  }

  private childrenOf(id: StateId): Resolver[] {
    const section = this.sections.get(id);
    const children =
      this.children.get(id) ??
      (section ? within(section.at('children')) : []).map(
        (child, index) =>
          new Resolver(
            child.at('states'),
            this.vocabulary,
            () => childGraph(this.graph(), id, index),
            this.top,
          ),
      );
    this.children.set(id, children);
    return children;
  }

  private section(id: StateId, place: Place<ChartState>): ResolvedState {
    const actions = (moment: 'enter' | 'update' | 'exit'): Reader[] =>
      within(place.at(moment)).map((name) => this.vocabulary.action(name));
    return {
      color: place.value.color,
      enter: actions('enter'),
      update: actions('update'),
      exit: actions('exit'),
      rules: within(place.at('rules')).map((rule) => this.rule(rule)),
      children: within(place.at('children')).map((child, index) =>
        this.child(child, this.childrenOf(id)[index] as Resolver),
      ),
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
    const guard = rule.if === undefined ? undefined : condition('if');
    const to = this.target(text('to'));
    const { reenter, label = rule.if } = rule;
    return 'after' in rule
      ? { kind: 'after', delay: rule.after, guard, to, reenter, label }
      : { kind: 'event', event: rule.event, guard, to, reenter, label };
  }

  private child(place: Place<ChartChild>, inner: Resolver): ResolvedChild {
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

  private target(place: Place<string>): ChartTarget {
    const { report } = this.vocabulary;
    const name = place.value;
    const isOwn = this.states.match(name).length > 0;
    if (!isOwn && isPath(name)) return this.path(place);
    const isOnlyAtTop =
      !isOwn && !SPECIAL_TARGETS.match(name).length && this.top.states.match(name).length > 0;
    if (isOnlyAtTop) {
      report.add(place, `unknown state ${excerpt(name)}.`, `/${name}`);
      return REMAIN;
    }
    const target = lookUp(report, place, 'state', name, this.states, SPECIAL_TARGETS) ?? REMAIN;
    if (typeof target !== 'symbol') this.mentioned.add(target);
    return target;
  }

  private path(place: Place<string>): ChartTarget {
    const found = followPath(this.top, place, this.vocabulary.report, this.states.all());
    if (!found) return REMAIN;
    const { scope, state } = found;
    return scope === this ? state : { graph: scope.graph, state };
  }
}
