export * from './histories.js';
export * from './trees.js';
