import { readdirSync } from 'node:fs';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import shared from '../eslint.shared.js';

/** The folders of src. Each may import only those before it, and imports of types count. */
const LAYERS = [
  'chart', // Reads, checks and edits a chart as plain data.
  'figure', // The boxes and links of a machine, without positions.
  'browser', // Local storage, and notices to the user.
  'scenarios', // The examples' scenes.
  'run', // Steps, records and rewinds a scene.
  'answers', // Explains what is selected.
  'work', // The user's charts, with their history and files.
  'controls', // Buttons and fields that know nothing of charts.
  'diagram', // Lays a figure out, and draws it.
  'inspector', // The forms.
  'panels', // The parts of the page.
  'game', // The page for a connected game.
  'styles',
];

const unplaced = readdirSync(`${import.meta.dirname}/src`, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !LAYERS.includes(entry.name))
  .map(({ name }) => `src/${name}`);
if (unplaced.length)
  throw new Error(`Give ${unplaced.join(' and ')} a place among the LAYERS of eslint.config.js.`);

function forbidLaterLayers(layer, index) {
  const later = [...LAYERS.slice(index + 1), 'App', 'main'];
  const pattern = {
    regex: `^(\\.\\./)+(${later.join('|')})([/.]|$)`,
    message: `src/${layer} may import only the layers before it. See eslint.config.js.`,
  };
  return {
    files: [`src/${layer}/**/*.{ts,tsx}`],
    rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] },
  };
}

export default defineConfig(
  shared,
  {
    files: ['src/**'],
    extends: [reactHooks.configs.flat.recommended],
    // A type written as `import('…').Name` would get past the rule for layers.
    rules: { '@typescript-eslint/consistent-type-imports': 'error' },
  },
  LAYERS.map(forbidLaterLayers),
);
