import type { CellFile } from '../cell.js';

export const imports = { 'enum-fsm': ['type Having', 'type StateId'] };

const helper = (needed: string, context: string) =>
  `(<S extends StateId>(_: Having<${needed}, S, { context: ${context} }>) => {})`;

export const cells: CellFile['cells'] = ({ from }) =>
  ['fsm', 'definition'].flatMap((subject) => {
    const accepted = `${helper(from, '{ hp: number }')}(${subject})`;
    return [
      { accepted, rejected: `${helper("'Stray'", '{ hp: number }')}(${subject})` },
      { accepted, rejected: `${helper(from, '{ mana: number }')}(${subject})` },
    ];
  });
