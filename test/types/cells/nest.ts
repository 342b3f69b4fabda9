import { plainTargetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm/nest': ['nest'] };

export const cells: CellFile['cells'] = (shape) => [
  ...plainTargetCells(
    shape,
    (state) => `nest(fsm, ${shape.from}, defineFSM<'done'>(), { exits: { done: ${state} } })`,
  ),
  ...plainTargetCells(
    // A child's first state needs no edge.
    { ...shape, closed: undefined },
    (state) => `nest(defineFSM<'top', Declared>(), 'top', definition, { entry: () => ${state} })`,
  ),
];
