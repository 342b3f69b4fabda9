// What other extras may know of sequences.
export { Cursor, cursorsOf, setCursors } from './cursor.js';
export { depthAt, scriptsOf, shapeOf, type Script, type Step } from './steps.js';
