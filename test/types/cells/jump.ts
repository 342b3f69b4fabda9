import { plainTargetCells, targetCells, type CellFile } from '../cell.js';

export const imports = {
  'enum-fsm/nest': ['jump', 'onTreeChange', 'stateOf'],
  'enum-fsm/rules': ['rules'],
  'enum-fsm/store': ['toStore'],
};

/** A machine of other states and events, from which the rules jump. */
const OTHER = "rules(defineFSM<'top', { events: { load: Load; count: number } }>())";

export const cells: CellFile['cells'] = (shape) => {
  const { from, to, stray, plain, hasData } = shape;
  const jumpWith = (args: string) =>
    `jump(machine, ${args.replace(/^[^,]+/, 'stateOf(definition, $&)')})`;
  const onEvent = (event: string, state: string) =>
    `${OTHER}.onEvent('top', '${event}', stateOf(fsm, ${state}))`;
  const listenFor = (state: string) =>
    `onTreeChange(machine, (paths) => paths.push([${state}, 'inner']))`;
  return [
    ...targetCells(shape, jumpWith),
    ...plainTargetCells(
      // Which edge a jump takes shows only when it is made.
      { ...shape, closed: undefined },
      (state) => `${OTHER}.after('top', 1, stateOf(definition, ${state}))`,
    ),
    hasData && { accepted: onEvent('load', to), rejected: onEvent('count', to) },
    plain && { accepted: onEvent('count', plain), rejected: onEvent('count', stray) },
    { accepted: listenFor(from), rejected: listenFor(stray) },
    {
      accepted: `toStore(machine, { deep: true }).get().paths[0]?.[0] satisfies State | undefined`,
      rejected: 'toStore(machine).get().paths',
    },
  ];
};
