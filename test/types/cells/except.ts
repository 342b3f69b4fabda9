import type { CellFile } from '../cell.js';

export const imports = {
  'enum-fsm': ['during'],
  'enum-fsm/async': ['onTransition', 'precondition'],
  'enum-fsm/delegate': ['delegate'],
  'enum-fsm/rules': ['rules'],
  'enum-fsm/stack': ['onPause', 'onResume'],
};

/** The calls whose hook is given the selected `state` and its `data`. */
const WITH_HOOK: ((states: string, hook: string) => string)[] = [
  (states, hook) => `fsm.on(${states}, ${hook})`,
  (states, hook) => `definition.on(${states}, { exit: ${hook} })`,
  (states, hook) => `fsm.off(${states}, { update: ${hook} })`,
  (states, hook) => `during(fsm, ${states}, ${hook})`,
  (states, hook) => `onPause(fsm, ${states}, ${hook})`,
  (states, hook) => `onResume(definition, ${states}, ${hook})`,
  (states, hook) => `delegate('draw').on(fsm, ${states}, ${hook})`,
  (states, hook) => `delegate('draw').off(fsm, ${states}, ${hook})`,
  (states, hook) => `onTransition(fsm, ${states}, '*', ${hook})`,
  (states, hook) => `rules(fsm).after(${states}, 1, ${hook})`,
];

export const cells: CellFile['cells'] = ({ states, from, to, stray, closed, hasData }) => {
  // Edges play no part here, so the tables of the large machine are left out.
  if (from === to || closed) return [];
  const allBut = (...excepted: string[]) => `{ except: [${excepted.join(', ')}] }`;
  const onlyGoal = allBut(...states.filter((state) => state !== to));
  const reading = `${hasData ? 'data.url; ' : ''}state satisfies ${to};`;
  const hook = `({ state, data }) => { ${reading} }`;
  const narrowing = (call: (states: string) => string) => ({
    accepted: call(onlyGoal),
    rejected: call(allBut(to)),
  });
  return [
    ...WITH_HOOK.flatMap((call) => [
      narrowing((selected) => call(selected, hook)),
      { accepted: call(allBut(), '() => {}'), rejected: call(allBut(stray), '() => {}') },
    ]),
    narrowing(
      (selected) =>
        `precondition(fsm, ${selected}, '*', ({ state, data }) => { ${reading} return true; })`,
    ),
    narrowing((selected) => `onTransition(fsm, '*', ${selected}, ({ to }) => to satisfies ${to})`),
    hasData &&
      narrowing((selected) => `precondition(fsm, '*', ${selected}, (_, data) => data.url)`),
    ...['disable', 'enable'].map((method) => ({
      accepted: `fsm.${method}(${allBut(to)})`,
      rejected: `fsm.${method}(${allBut(stray)})`,
    })),
    // A list that may hold any state rules none out.
    {
      accepted: 'fsm.on({ except: [] as State[] }, ({ state }) => state satisfies State)',
      rejected: `fsm.on({ except: [] as State[] }, ({ state }) => state satisfies ${to})`,
    },
  ];
};
