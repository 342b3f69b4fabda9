// What other extras may know of charts.
export { isStranded, rememberSection, retire, setStranded } from './reload.js';
export { isDropped, isRetired, sections } from './sections.js';
