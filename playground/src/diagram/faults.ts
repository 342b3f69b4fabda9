import { addressOf, idOf, isWithin, itemPath } from '../chart/path';
import type { Problem } from '../chart/problems';
import { figuresIn, type Figure } from '../figure/model';

/** Puts each problem on its link, or else on the nearest box or frame that is drawn. */
export function faultsIn(figure: Figure, problems: readonly Problem[]): Map<string, Problem> {
  const links = figuresIn(figure).flatMap((it) => it.links);
  const faults = new Map<string, Problem>();
  for (const { path, message, isDoubt } of problems) {
    const { machine, state } = addressOf(path);
    const id = idOf(
      links.find((link) => isWithin(path, link.path))?.path ?? itemPath({ machine, state }),
    );
    const other = faults.get(id);
    faults.set(id, {
      path,
      message: other ? `${other.message}\n${message}` : message,
      isDoubt: isDoubt && (!other || other.isDoubt),
    });
  }
  return faults;
}

/** Only what stops the chart from running is invalid. */
export function markOf(fault?: Problem): { 'aria-invalid'?: boolean; 'data-doubt'?: boolean } {
  return fault ? { [fault.isDoubt ? 'data-doubt' : 'aria-invalid']: true } : {};
}
