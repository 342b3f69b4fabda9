import { latestVisit, type Machine, type StateId } from '../seam/index.js';
import { childrenOf } from './tree.js';

/** Every active branch from a machine down. */
export function pathsOf(machine: Machine): StateId[][] {
  const paths: StateId[][] = [];
  const path: StateId[] = [];
  const descend = (level: Machine): void => {
    const children = childrenOf(latestVisit(level));
    path.push(level.state);
    if (children.length) children.forEach(descend);
    else paths.push([...path]);
    path.pop();
  };
  if (machine.running) descend(machine);
  return paths;
}
