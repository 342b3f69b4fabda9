// What a diagram shows, whether it comes from a chart or from `describe`. Ids are paths.
import { idOf, type Path } from '../chart/path';

/** One machine. No link leaves it: a child's exit is a link of its parent. */
export interface Figure {
  path: Path;
  history: boolean;
  boxes: Box[];
  links: Link[];
}

export interface Box {
  id: string;
  path: Path;
  name: string;
  /** All but `state` are pills: stand-ins for one end of a link. */
  kind: 'state' | 'any' | 'entry' | 'default' | 'group';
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
  /** Counted from 1, where a state has several rules. */
  priority?: number;
  /** How to know it in a trace. */
  change: {
    cause: string;
    /** `undefined` stands for any state. */
    from?: readonly string[];
    to?: string;
    label?: string;
    event?: string;
  };
}

export function pill(kind: Box['kind'], name: string, path: Path): Box {
  return { id: idOf(path), path, name, kind, children: [] };
}

export function figuresIn(figure: Figure): Figure[] {
  return [figure, ...figure.boxes.flatMap(({ children }) => children.flatMap(figuresIn))];
}
