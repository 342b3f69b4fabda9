// What other extras may know of stays.
export { stays as openStays } from './stay.js';
