import { targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm/stack': ['push'] };

export const cells: CellFile['cells'] = (shape) => [
  ...targetCells(shape, (args) => `push(machine, ${args})`),
  ...targetCells(shape, (args) => `fsm.on(${shape.from}, (visit) => push(visit, ${args}))`),
];
