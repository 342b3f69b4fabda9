import { readFileSync, writeFileSync } from 'node:fs';
import { PAGES, withCurrentDiagrams } from './diagrams.js';

for (const page of PAGES) writeFileSync(page, withCurrentDiagrams(readFileSync(page, 'utf8')));
