import { edgeCells, targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm/sequence': ['sequence'] };

export const cells: CellFile['cells'] = (shape) => {
  const { from, to, stray, hasData } = shape;
  const steps = `sequence(definition, ${from})`;
  const go = (args: string) => `${steps}.go(${args})`;
  return [
    ...targetCells(shape, go),
    ...edgeCells(shape, (args) => `${steps}.repeat(2, (body) => body.go(${args}))`),
    { accepted: `sequence(fsm, ${from})`, rejected: `sequence(fsm, ${stray})` },
    hasData && {
      accepted: go(`${to}, ({ context }) => ({ url: String(context.hp) })`),
      rejected: go(`${to}, ({ context }) => ({ url: context.hp })`),
    },
  ];
};
