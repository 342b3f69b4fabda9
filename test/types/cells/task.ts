import type { CellFile } from '../cell.js';

export const imports = { 'enum-fsm/async': ['onTransition', 'task'] };

export const cells: CellFile['cells'] = (shape) => {
  const { from, to, stray, plain, closed, hasData } = shape;
  const call = (work: string, endings: string) =>
    `task(definition, ${from}, ${work}, { ${endings} })`;
  const loads = 'async ({ context, signal }) => load';
  const done = (state: string) => call(loads, `done: ${state}`);
  const failed = (target: string) => call(loads, `done: ${to}, failed: ${target}`);
  return [
    { accepted: done(to), rejected: done(stray) },
    { accepted: done(to), rejected: call('({ go }) => load', `done: ${to}`) },
    closed && { accepted: done(to), rejected: done(closed) },
    plain && { accepted: done(plain), rejected: call(loads, '') },
    plain && { accepted: failed(plain), rejected: failed(closed ?? stray) },
    ...(hasData
      ? [
          {
            accepted: call('() => load', `done: ${to}`),
            rejected: call('async () => 1', `done: ${to}`),
          },
          { accepted: done(to), rejected: call('async ({ signal }) => signal', `done: ${to}`) },
          { accepted: failed(`{ to: ${to}, data: () => load }`), rejected: failed(to) },
          {
            accepted: failed(`{ to: ${to}, data: (error) => ({ url: String(error) }) }`),
            rejected: failed(`{ to: ${to}, data: (error) => error }`),
          },
          {
            accepted: `onTransition(fsm, '*', ${to}, ({ toData }) => toData.url)`,
            rejected: `onTransition(fsm, '*', ${to}, ({ toData }) => toData.uri)`,
          },
        ]
      : []),
  ];
};
