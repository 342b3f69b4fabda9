import { edgeCells, targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm/async': ['attempt', 'onTransition', 'precondition', 'reached'] };

export const cells: CellFile['cells'] = (shape) => {
  const { from, to, stray, hasData } = shape;
  const check = (args: string) => `precondition(definition, ${args})`;
  return [
    ...targetCells(shape, (args) => `attempt(machine, ${args})`),
    ...edgeCells(shape, (args) => `fsm.on(${from}, (visit) => attempt(visit, ${args}))`),
    {
      accepted: check(`${from}, ${to}, async ({ context }) => context.hp > 0 || 'No'`),
      rejected: check(`${from}, ${to}, async ({ context }) => context.hp`),
    },
    hasData && {
      accepted: check(`'*', ${to}, (_, data) => data.url === ''`),
      rejected: check(`'*', ${to}, (_, data) => data.uri === ''`),
    },
    {
      accepted: `onTransition(fsm, '*', [${to}], ({ to }) => to satisfies ${to})`,
      rejected: `onTransition(fsm, '*', [${stray}], () => {})`,
    },
    {
      accepted: `reached(machine, ${to}).then(({ data }) => data${hasData ? '.url' : ''})`,
      rejected: `reached(machine, ${stray})`,
    },
  ];
};
