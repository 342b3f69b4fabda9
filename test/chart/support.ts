import { createFSM } from 'enum-fsm';
import { loadChart } from 'enum-fsm/chart';
import { thrownBy } from '../recorder.js';

export const chart = (states, initial = 'a') => ({ version: 1, initial, states });

export function loaded(source, parts = {}, options = {}) {
  const fsm = createFSM(options);
  loadChart(fsm, source, parts);
  return fsm;
}

/** The problems of the `ChartError` that `read` throws, given these arguments. */
export const problemsOf = (read, ...args) => thrownBy(() => read(...args)).problems;
