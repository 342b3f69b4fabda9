import { matchName, type ChartState } from 'enum-fsm/chart';
import { jumpTarget } from '../chart/jumps';
import { DEFAULT } from '../chart/names';
import {
  ANY_STATE,
  ancestorsOf,
  childPath,
  idOf,
  stateNames,
  statePath,
  type ChartMachine,
  type Path,
} from '../chart/path';
import { conditionOf, kindOf, outcomesOf } from '../chart/rules';
import { captionOf, jumpPill, pill, type Box, type Figure, type Link } from './model';

/** The box that a rule's target is drawn as, and how a trace names that target. */
interface End {
  target: string;
  to?: string;
  jump?: string[];
}

/** Draws from the chart, not from the machine, so that a faulty one can be seen and mended. */
export function figureOfChart(
  machine: ChartMachine,
  path: Path = [],
  top: ChartMachine = machine,
  title = 'sub-machine',
): Figure {
  const states = Object.entries(machine.states);
  const pills = new Map<string, Box>();
  const endOf = (written: string): End | undefined => {
    const to = matchName(written, stateNames(machine));
    if (to !== undefined) return { target: idOf(statePath(path, to)), to };
    const jump = jumpTarget(top, machine, written);
    if (!jump && !matchName(written, [DEFAULT])) return undefined;
    const box = jump ? jumpPill(path, ancestorsOf(jump)) : defaultPill(path);
    pills.set(box.id, box);
    return { target: box.id, jump: jump && ancestorsOf(jump) };
  };
  const entries = entryLinks(machine, path);
  const links = states.flatMap(([name, state]) => [
    ...ruleLinks(statePath(path, name), state, endOf),
    ...exitLinks(machine, path, name, state),
  ]);
  const boxes = states.map(([name, state]) => ({
    ...boxOf(machine, path, name, state),
    children: (state.children ?? []).map((child, index, { length }) =>
      figureOfChart(
        child,
        childPath(statePath(path, name), index),
        top,
        length > 1 ? `region ${index + 1}` : undefined,
      ),
    ),
  }));
  const entry = entries.length ? [pill('entry', 'entry', [...path, 'entry'])] : [];
  return {
    path,
    caption: captionOf(title, machine.history),
    source: machine,
    boxes: [...boxes, ...entry, ...pills.values()],
    links: [...entries, ...links],
  };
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
    color: CSS.supports('color', state.color ?? '') ? state.color : undefined,
    initial: isMeant(machine.initial),
    final: [...(machine.final ?? []), ...Object.keys(machine.exits ?? {})].some(isMeant),
    note: note === name ? '' : note,
    children: [],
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
      detail: when,
      condition: { text: when, isSwitch: false },
      priority: all.length > 1 ? index + 1 : undefined,
      change: { cause: 'start', to },
    };
  });
}

function ruleLinks(own: Path, state: ChartState, endOf: (to: string) => End | undefined): Link[] {
  const name = String(own.at(-1));
  const from = name === ANY_STATE ? undefined : [name];
  return (state.rules ?? []).flatMap((rule, index, all) =>
    outcomesOf(rule).flatMap(({ to: written, label, words, detail }, outcome): Link[] => {
      const end = endOf(written);
      if (!end) return [];
      const path = [...own, 'rules', index];
      const cause = 'switch' in rule ? 'when' : kindOf(rule);
      const text = conditionOf(rule);
      return [
        {
          id: idOf([...path, outcome]),
          path,
          source: idOf(own),
          target: end.target,
          words,
          detail,
          condition: text === undefined ? undefined : { text, isSwitch: 'switch' in rule },
          priority: all.length > 1 ? index + 1 : undefined,
          change: {
            cause,
            from,
            to: end.to,
            jump: end.jump,
            label,
            event: 'event' in rule ? rule.event : undefined,
          },
        },
      ];
    }),
  );
}

function exitLinks(machine: ChartMachine, at: Path, name: string, state: ChartState): Link[] {
  const own = statePath(at, name);
  return (state.children ?? []).flatMap((child, region) =>
    Object.entries(child.exits ?? {}).flatMap(([exit, written]): Link[] => {
      const to = matchName(written, stateNames(machine));
      if (to === undefined) return [];
      const path = [...childPath(own, region), 'exits', exit];
      const ends = { source: idOf(own), target: idOf(statePath(at, to)) };
      return [
        {
          id: idOf(path),
          path,
          ...ends,
          words: `exit ${exit}`,
          detail: `its sub-machine reaches ${exit}`,
          change: { cause: 'exit', from: [name], to, label: matchName(exit, stateNames(child)) },
        },
      ];
    }),
  );
}
