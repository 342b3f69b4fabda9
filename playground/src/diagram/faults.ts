import { addressOf, idOf, isWithin, itemPath } from '../chart/path';
import type { Problem } from '../chart/problems';
import { figuresIn, type Figure } from '../figure/model';

/** Puts each problem on its link, or else on the nearest box or frame that is drawn. */
export function faultsIn(figure: Figure, problems: readonly Problem[]): Map<string, string> {
  const links = figuresIn(figure).flatMap((it) => it.links);
  const faults = new Map<string, string>();
  for (const { path, message } of problems) {
    const { machine, state } = addressOf(path);
    const id = idOf(
      links.find((link) => isWithin(path, link.path))?.path ?? itemPath({ machine, state }),
    );
    faults.set(id, faults.has(id) ? `${faults.get(id) ?? ''}\n${message}` : message);
  }
  return faults;
}
