// Usage: npm run bench -- [--no-peers] [work…]. "growth" and "realtime" stand for whole tables.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { compare } from './compare.js';
import { GROWTH } from './growth/plan.js';
import { reportGrowth } from './growth/report.js';
import { PLAN } from './plan.js';
import { reportWaiting } from './waiting/report.js';

const { values, positionals: chosen } = parseArgs({
  options: { 'no-peers': { type: 'boolean' } },
  allowPositionals: true,
});

const REALTIME = { work: 'realtime' };
const works = new Set([...PLAN, { work: 'growth' }, ...GROWTH, REALTIME].map(({ work }) => work));
const unknown = chosen.find((work) => !works.has(work));
if (unknown !== undefined)
  throw new Error(`Unknown work "${unknown}". The works are ${Array.from(works).join(', ')}.`);

const isChosen = ({ work }: { work: string }): boolean => !chosen.length || chosen.includes(work);
const rows = PLAN.filter(isChosen);
const growthRows = chosen.includes('growth') ? GROWTH : GROWTH.filter(isChosen);

console.log(`Node ${process.version}, ${cpus()[0]?.model ?? 'unknown CPU'}`);
if (rows.length) await compare(rows, !values['no-peers']);
if (growthRows.length) reportGrowth(growthRows);
if (isChosen(REALTIME)) await reportWaiting(!values['no-peers']);
