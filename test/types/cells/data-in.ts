import type { CellFile } from '../cell.js';

export const cells: CellFile['cells'] = ({ to, stray, plain, hasData }) => [
  { accepted: `machine.dataIn(${to})`, rejected: `machine.dataIn(${stray})` },
  hasData && { accepted: `fsm.dataIn(${to})?.url`, rejected: `fsm.dataIn(${to}).url` },
  hasData &&
    plain && {
      accepted: `fsm.dataIn(${plain}) satisfies undefined`,
      rejected: `fsm.dataIn(${to}) satisfies undefined`,
    },
];
