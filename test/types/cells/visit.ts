import { edgeCells, targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm': ['type Visit'] };

export const cells: CellFile['cells'] = (shape) => {
  const inHook = (args: string) => `fsm.on(${shape.from}, ({ go }) => go(${args}))`;
  return [
    ...targetCells(shape, inHook),
    ...edgeCells(shape, inHook),
    {
      accepted: "definition.on('*', (visit: Visit<State>) => visit.state)",
      rejected: "definition.on('*', (visit: Visit<State, { context: string }>) => visit.state)",
    },
  ];
};
