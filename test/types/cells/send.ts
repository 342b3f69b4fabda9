import { eventCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm/rules': ['send'] };

export const cells: CellFile['cells'] = (shape) => [
  ...eventCells(shape, (args) => `send(fsm, ${args})`),
  ...eventCells(shape, (args) => `fsm.on(${shape.from}, (visit) => send(visit, ${args}))`),
];
