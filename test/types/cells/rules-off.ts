import type { CellFile } from '../cell.js';

export const imports = { 'enum-fsm/rules': ['rules'] };

export const cells: CellFile['cells'] = ({ from, stray }) => {
  const off = (args: string) => `rules(definition).off(${args}).off('*')`;
  return [
    { accepted: off(from), rejected: off(stray) },
    { accepted: off(`[${from}], 'load'`), rejected: off(`[${from}], 'laod'`) },
    { accepted: off(`{ except: [${from}] }`), rejected: off(`{ except: [${stray}] }`) },
  ];
};
