// What other extras may know of sequences.
export { Place, placesOf, setPlaces } from './place.js';
export { depthAt, scriptsOf, shapeOf, type Script, type Step } from './steps.js';
