import type { CellFile } from '../cell.js';

export const imports = {
  'enum-fsm/inspect': ['trace', 'type TraceEntry'],
  'enum-fsm/save': ['save', 'type Snapshot'],
};

export const cells: CellFile['cells'] = () => [
  {
    accepted: 'machine.toJSON().state satisfies State | undefined',
    rejected: 'machine.toJSON().state satisfies State',
  },
  { accepted: 'fsm.toJSON().running satisfies boolean', rejected: 'fsm.toJSON().context' },
  { accepted: 'fsm.toJSON().time satisfies number', rejected: 'definition.toJSON()' },
  {
    accepted: 'trace(machine, { onEntry: (entry) => entry satisfies TraceEntry })',
    rejected: 'trace(machine, { onEntry: (entry) => entry.knid })',
  },
  { accepted: 'save(machine, { rerun: true })', rejected: "save(machine, { rerun: 'yes' })" },
  { accepted: 'save(fsm, {})', rejected: 'save(fsm, { name: true })' },
  { accepted: 'save(machine) satisfies Snapshot', rejected: 'save(definition)' },
];
