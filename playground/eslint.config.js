import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import shared from '../eslint.shared.js';

export default defineConfig(shared, {
  files: ['src/**'],
  extends: [reactHooks.configs.flat.recommended],
});
