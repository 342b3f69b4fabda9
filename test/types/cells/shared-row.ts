import { targetCells, type CellFile } from '../cell.js';

export const imports = {
  'enum-fsm/rules': ['rules'],
  'enum-fsm/sequence': ['sequence'],
};

export const cells: CellFile['cells'] = (shape) => {
  const { states, stray, data, closed } = shape;
  // These cells bring their own table, so the large machine that has none is enough.
  if (states.length < 5 || closed) return [];
  const [home, goal, side, back, far] = states as [string, string, string, string, string];
  const rows = `[${home}]: [${side}], [${side}]: [${back}], [${back}]: [${side}], [${goal}]: []`;
  const allow = (table: string) => `definition.allow({ ${table} })`;
  const sharing = (targets: string) => allow(`'*': [${targets}], ${rows}, [${far}]: []`);
  const shared = sharing(goal);
  const goIn = (from: string, args: string) => `${shared}.on(${from}, ({ go }) => go(${args}))`;
  return [
    { accepted: shared, rejected: sharing(stray) },
    { accepted: shared, rejected: allow(`'*': [${goal}], ${rows}`) },
    { accepted: shared, rejected: allow(`'**': [${goal}], ${rows}, [${far}]: []`) },
    ...[home, "'*'", `[${home}, ${far}]`, `{ except: [${goal}] }`].flatMap((from) => [
      ...targetCells({ ...shape, plain: side }, (args) => goIn(from, args)),
      { accepted: goIn(from, side), rejected: goIn(from, back) },
    ]),
    // An empty row gains nothing, and neither do several.
    { accepted: goIn(side, goal + data), rejected: goIn(far, goal + data) },
    { accepted: goIn(`[${side}, ${far}]`, back), rejected: goIn(`[${goal}, ${far}]`, goal + data) },
    {
      accepted: `rules(${shared}).onEvent([${home}, ${back}], 'load', ${goal})`,
      rejected: `rules(${shared}).onEvent(${far}, 'load', ${goal})`,
    },
    {
      accepted: `sequence(${sharing(far)}, ${home}).go(${far})`,
      rejected: `sequence(${sharing(far)}, ${goal}).go(${far})`,
    },
  ];
};
