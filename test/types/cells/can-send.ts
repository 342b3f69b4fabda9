import { eventCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm/rules': ['canSend'] };

export const cells: CellFile['cells'] = (shape) =>
  eventCells(shape, (args) => `canSend(machine, ${args})`);
