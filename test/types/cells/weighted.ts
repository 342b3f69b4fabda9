import { plainTargetCells, type CellFile } from '../cell.js';

export const imports = {
  'enum-fsm/rules': ['rules', 'weighted'],
  'enum-fsm/sequence': ['sequence'],
};

export const cells: CellFile['cells'] = (shape) => {
  const target = (state: string) => `weighted({ [${state}]: ({ context }) => context.hp })`;
  return [
    ...plainTargetCells(shape, (state) => `rules(fsm).after(${shape.from}, 1, ${target(state)})`),
    ...plainTargetCells(shape, (state) => `sequence(fsm, ${shape.from}).go(${target(state)})`),
  ];
};
