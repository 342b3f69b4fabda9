import type { ChartProblem } from 'enum-fsm/chart';
import { addressOf, idOf, itemPath, parsePath, type Path } from '../chart/path';
import { figuresIn, type Figure } from './model';

/** Puts each problem on its link, or else on the nearest box or frame that is drawn. */
export function faultsIn(figure: Figure, problems: readonly ChartProblem[]): Map<string, string> {
  const links = figuresIn(figure).flatMap((it) => it.links);
  const faults = new Map<string, string>();
  for (const { path: text = '', message } of problems) {
    const path = parsePath(text);
    const leadsTo = (start: Path): boolean => start.every((key, index) => key === path[index]);
    const { machine, state } = addressOf(path);
    const id = idOf(links.find((link) => leadsTo(link.path))?.path ?? itemPath({ machine, state }));
    faults.set(id, faults.has(id) ? `${faults.get(id) ?? ''}\n${message}` : message);
  }
  return faults;
}
