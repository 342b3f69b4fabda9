import type { ChartState } from 'enum-fsm/chart';
import { DEFAULT, matchName, matchTarget } from '../chart/names';
import {
  ANY_STATE,
  childPath,
  idOf,
  stateNames,
  statePath,
  type ChartMachine,
  type Path,
} from '../chart/path';
import { kindOf, outcomesOf } from '../chart/rules';
import { pill, type Box, type Figure, type Link } from './model';

/** Draws from the chart, not from the machine, so that a faulty one can be seen and mended. */
export function figureOfChart(machine: ChartMachine, path: Path = []): Figure {
  const states = Object.entries(machine.states);
  const links = [
    ...entryLinks(machine, path),
    ...states.flatMap(([name, state]) => stateLinks(machine, path, name, state)),
  ];
  const pills = [pill('entry', 'entry', [...path, 'entry']), defaultPill(path)].filter(({ id }) =>
    links.some(({ source, target }) => source === id || target === id),
  );
  const boxes = states.map(([name, state]) => boxOf(machine, path, name, state));
  return { path, history: !!machine.history, boxes: [...boxes, ...pills], links };
}

function defaultPill(machine: Path): Box {
  return pill('default', DEFAULT, [...machine, 'default']);
}

function boxOf(machine: ChartMachine, at: Path, name: string, state: ChartState): Box {
  const path = statePath(at, name);
  const note = [state.enter, state.update, state.exit].flatMap((list) => list ?? []).join(' · ');
  if (name === ANY_STATE) return { ...pill('any', 'any state', path), note };
  const isMeant = (other: string | undefined): boolean =>
    other !== undefined && matchName(other, stateNames(machine)) === name;
  return {
    id: idOf(path),
    path,
    name,
    kind: 'state',
    color: state.color,
    initial: isMeant(machine.initial),
    final: [...(machine.final ?? []), ...Object.keys(machine.exits ?? {})].some(isMeant),
    note: note === name ? '' : note,
    children: (state.children ?? []).map((child, index) =>
      figureOfChart(child, childPath(path, index)),
    ),
  };
}

function entryLinks(machine: ChartMachine, at: Path): Link[] {
  return (machine.entry ?? []).flatMap(({ when, to: written }, index, all) => {
    const to = matchName(written, stateNames(machine));
    if (to === undefined) return [];
    const path = [...at, 'entry', index];
    return {
      id: idOf(path),
      path,
      source: idOf([...at, 'entry']),
      target: idOf(statePath(at, to)),
      words: when,
      priority: all.length > 1 ? index + 1 : undefined,
      change: { cause: 'start', to },
    };
  });
}

function stateLinks(machine: ChartMachine, at: Path, name: string, state: ChartState): Link[] {
  const names = stateNames(machine);
  const own = statePath(at, name);
  const from = name === ANY_STATE ? undefined : [name];
  const rules = (state.rules ?? []).flatMap((rule, index, all) =>
    outcomesOf(rule).flatMap(({ to: written, label, words }, outcome): Link[] => {
      const to = matchName(written, names);
      if (to === undefined && matchTarget(written, names) !== DEFAULT) return [];
      const path = [...own, 'rules', index];
      const cause = 'switch' in rule ? 'when' : kindOf(rule);
      return [
        {
          id: idOf([...path, outcome]),
          path,
          source: idOf(own),
          target: to === undefined ? defaultPill(at).id : idOf(statePath(at, to)),
          words,
          priority: all.length > 1 ? index + 1 : undefined,
          change: { cause, from, to, label, event: 'event' in rule ? rule.event : undefined },
        },
      ];
    }),
  );
  const exits = (state.children ?? []).flatMap((child, region) =>
    Object.entries(child.exits ?? {}).flatMap(([exit, written]): Link[] => {
      const to = matchName(written, names);
      if (to === undefined) return [];
      const path = [...childPath(own, region), 'exits', exit];
      const ends = { source: idOf(own), target: idOf(statePath(at, to)) };
      return [
        {
          id: idOf(path),
          path,
          ...ends,
          words: `exit ${exit}`,
          change: { cause: 'exit', from, to },
        },
      ];
    }),
  );
  return [...rules, ...exits];
}
