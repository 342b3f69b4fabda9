import { targetCells, type CellFile } from '../cell.js';

export const cells: CellFile['cells'] = (shape) => [
  ...targetCells(shape, (args) => `fsm.go(${args})`),
  ...targetCells(shape, (args) => `machine.reenter(${args})`),
  ...targetCells(shape, (args) => `machine.start(${args})`),
  shape.hasData && {
    accepted: `fsm.go(${shape.to}, load)`,
    rejected: 'fsm.go(fsm.state)',
  },
  shape.hasData && { accepted: 'machine.start()', rejected: 'machine.start(undefined, load)' },
];
