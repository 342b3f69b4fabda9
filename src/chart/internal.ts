// What other extras may know of charts.
export type { Chart } from './format.js';
export { parseChart } from './parse.js';
export { ChartError, type ChartProblem } from './problems.js';
export { isStranded, rememberSection, retire, setStranded } from './reload.js';
export { isDropped, isRetired, sections } from './sections.js';
