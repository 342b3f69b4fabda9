import { edgeCells, targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm': ['type Definition', 'type FSM'] };

export const cells: CellFile['cells'] = (shape) => {
  const { states, from, to, stray, hasData } = shape;
  const rowsOf = (listed: string[], rows: Record<string, string> = {}) =>
    listed.map((state) => `[${state}]: ${rows[state] ?? '{}'}`).join(', ');
  const withRow = (state: string, row: string) =>
    `fsm.onEach({ ${rowsOf(states, { [state]: row })} })`;
  const inHook = (args: string) => withRow(from, `{ update: ({ go }) => go(${args}) }`);
  const accepted = `definition.onEach({ ${rowsOf(states)} }).spawn({ hp: 1 })`;
  return [
    { accepted, rejected: `definition.onEach({ ${rowsOf(states.slice(1))} })` },
    { accepted, rejected: `definition.onEach({ ${rowsOf([...states, stray.toLowerCase()])} })` },
    { accepted, rejected: withRow(from, '{ updaet() {} }') },
    ...targetCells(shape, inHook),
    ...edgeCells(shape, inHook),
    {
      accepted: withRow(
        to,
        `{ async exit({ state, context }) { state satisfies ${to}; context.hp } }`,
      ),
      rejected: withRow(to, '{ async exit({ context }) { context.mana } }'),
    },
    hasData && {
      accepted: withRow(to, '{ enter: ({ data }) => data.url }'),
      rejected: withRow(to, '{ enter: ({ data }) => data.uri }'),
    },
    {
      accepted: 'createFSM<State>() satisfies FSM; defineFSM<State>() satisfies Definition',
      rejected: "createFSM<State>() satisfies FSM<'Stray'>",
    },
  ];
};
