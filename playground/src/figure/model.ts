// What a diagram shows, whether it comes from a chart or from `describe`. Ids are paths.
import type { Edge } from 'enum-fsm/inspect';
import { idOf, type ChartMachine, type Path } from '../chart/path';

/** One machine. No link leaves it: a child's exit is its parent's link, and a jump ends on a pill. */
export interface Figure {
  path: Path;
  /** What its frame says. */
  caption: string;
  /** The part of a chart that it was drawn from, if it was. */
  source?: ChartMachine;
  boxes: Box[];
  links: Link[];
}

export interface Box {
  id: string;
  path: Path;
  name: string;
  /** All but `state` are pills: stand-ins for one end of a link. */
  kind: 'state' | 'any' | 'entry' | 'default' | 'group' | 'jump';
  color?: string;
  initial?: boolean;
  final?: boolean;
  /** Its actions, in short. */
  note?: string;
  children: Figure[];
}

export interface Link {
  id: string;
  /** What a click selects. */
  path: Path;
  source: string;
  target: string;
  words: string;
  /** As `words`, with nothing left out. */
  detail: string;
  condition?: { text: string; isSwitch: boolean };
  /** Counted from 1, where a state has several rules. */
  priority?: number;
  /** What it was drawn from, if that was not a chart. */
  edge?: Edge;
  /** How to know it in a trace. */
  change: {
    cause: string;
    /** `undefined` stands for any state. */
    from?: readonly string[];
    to?: string;
    /** For a jump: its target, after the states that it is nested in. */
    jump?: readonly string[];
    label?: string;
    event?: string;
  };
}

export function pill(kind: Box['kind'], name: string, path: Path): Box {
  return { id: idOf(path), path, name, kind, children: [] };
}

/** Stands for a state of another machine, given with the states that it is nested in. */
export function jumpPill(machine: Path, names: readonly string[]): Box {
  const name = names.join(' › ');
  return pill('jump', name, [...machine, 'jump', name]);
}

export function captionOf(name: string, history: boolean | 'deep' | undefined): string {
  return history ? `${name} · ${history === 'deep' ? 'deep ' : ''}history` : name;
}

export function figuresIn(figure: Figure): Figure[] {
  return [figure, ...figure.boxes.flatMap(({ children }) => children.flatMap(figuresIn))];
}
