import type { CellFile } from '../cell.js';

export const imports = { 'enum-fsm/delegate': ['delegate'] };

export const cells: CellFile['cells'] = ({ from, to, data, stray, closed }) => {
  const on = (state: string, args: string) =>
    `delegate<[Load]>('draw').on(definition, ${state}, ({ go }, load) => go(${args}))`;
  const accepted = on(from, to + data);
  return [
    { accepted, rejected: on(stray, to + data) },
    { accepted, rejected: on(from, closed ?? stray) },
  ];
};
