import { defineConfig } from 'eslint/config';
import shared from '../eslint.shared.js';

// The tests compile the recipes in a project of their own, beside the ones that the docs show.
export default defineConfig({ ignores: ['recipes'] }, shared);
