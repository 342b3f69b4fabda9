import { edgeCells, plainTargetCells, targetCells, type CellFile } from '../cell.js';

export const imports = { 'enum-fsm/rules': ['rules'] };

export const cells: CellFile['cells'] = (shape) => {
  const { from, to, stray, closed, silentEvent, hasData } = shape;
  const onEvent = (args: string) => `rules(definition).onEvent(${from}, ${args})`;
  const inTimer = (args: string) => `rules(fsm).after(${from}, 1, ({ go }) => go(${args}))`;
  const inHandler = (args: string) => onEvent(`'load', ({ go }, load) => go(${args})`);
  const accepted = onEvent(`'load', ${to}`);
  const computing = [
    (rest: string) => `rules(fsm).when(${from}, () => true, ${rest})`,
    (rest: string) => `rules(fsm).after(${from}, 1, ${rest})`,
    (rest: string) => onEvent(`${silentEvent ?? "'load'"}, ${rest}`),
  ];
  const given = `{ data: () => ${hasData ? 'load' : 'undefined'} }`;
  const mistakes = [
    `${to}, { data: () => ({ url: 1 }) }`,
    `${stray}, ${given}`,
    `() => {}, ${given}`,
    ...(closed ? [`${closed}, { data: () => undefined }`] : []),
  ];
  return [
    ...computing.flatMap((call) =>
      mistakes.map((rest) => ({ accepted: call(`${to}, ${given}`), rejected: call(rest) })),
    ),
    ...plainTargetCells(shape, (state) => `rules(fsm).when(${from}, () => true, ${state})`),
    ...plainTargetCells(shape, (state) => `rules(fsm).after([${from}], 1, ${state})`),
    ...targetCells(shape, inTimer),
    ...edgeCells(shape, inTimer),
    ...targetCells(shape, inHandler),
    { accepted, rejected: onEvent(`'laod', ${to}`) },
    { accepted, rejected: onEvent(`'load', ${stray}`) },
    closed && { accepted, rejected: onEvent(`'load', ${closed}`) },
    hasData && silentEvent && { accepted, rejected: onEvent(`${silentEvent}, ${to}`) },
  ];
};
