import type { CellFile } from '../cell.js';

export const imports = { 'enum-fsm/timing': ['dueIn', 'fastForward', 'realtime'] };

export const cells: CellFile['cells'] = () => [
  { accepted: 'dueIn(fsm)?.toFixed()', rejected: 'dueIn(fsm).toFixed()' },
  {
    accepted: 'fastForward(machine, 1) satisfies Promise<void>',
    rejected: 'fastForward(definition, 1)',
  },
  { accepted: 'realtime(machine, { every: 1 })()', rejected: 'realtime(definition)' },
];
