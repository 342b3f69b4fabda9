import { defineConfig } from 'eslint/config';
import shared from '../eslint.shared.js';

export default defineConfig(shared);
