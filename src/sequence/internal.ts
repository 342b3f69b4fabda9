// What other extras may know of sequences.
export { Place, placesOf, setPlaces } from './place.js';
export { scriptsOf, shapeOf, type Script, type Step } from './steps.js';
