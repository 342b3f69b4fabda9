import type { CellFile } from '../cell.js';

export const imports = { 'enum-fsm/save': ['hydrate'] };

export const cells: CellFile['cells'] = ({ to, stray, plain, hasData }) => {
  const call = (row: string) => `hydrate(machine, ${row})`;
  const accepted = call(`{ state: ${to}, ${hasData ? 'data: load, ' : ''}time: 1 }`);
  return [
    { accepted, rejected: call(`{ state: ${stray}, data: undefined }`) },
    { accepted, rejected: call(hasData ? `{ state: ${to} }` : `{ state: ${to}, data: load }`) },
    hasData &&
      plain && {
        accepted: call('{} as { id: number; state: State; data: Load | null }'),
        rejected: call('{} as { id: number; state: State; data: string }'),
      },
  ];
};
