import { readFileSync, writeFileSync } from 'node:fs';
import { restore, save } from 'enum-fsm/save';
import { it } from 'vitest';
import { Program } from './release-programs.js';
const keys = (v, s = new Set()) => { if (v && typeof v === 'object') for (const [k, x] of Object.entries(v)) { if (k === 'details' && x) Object.keys(x).forEach((d) => s.add(d)); keys(x, s); } return s; };
it('gen', async () => {
  const out = {}; let n = 0; const all = new Set();
  for (const rel of ['0.3.0', '0.2.0']) for (const [, saved] of Object.entries(JSON.parse(readFileSync(`test/fixtures/snapshots/releases/${rel}.json`, 'utf8')))) {
    const p = new Program(saved.program); restore(p.machine, saved.snapshot); await p.report();
    let snapshot; try { snapshot = JSON.parse(JSON.stringify(save(p.machine, { rerun: true }))); } catch { continue; }
    const ks = [...keys(snapshot)];
    if (n >= 24 && ks.every((k) => all.has(k))) continue;
    ks.forEach((k) => all.add(k));
    const q = new Program(saved.program); restore(q.machine, snapshot);
    const restored = await q.report(); const run = [];
    for (const [call] of saved.run) run.push([call, await q.call(call)]);
    out[`${++n}. ${ks.filter((k) => !/Marks|Count/.test(k)).join(', ') || 'no details'}`] = { program: saved.program, snapshot, restored, run };
  }
  writeFileSync('test/fixtures/snapshots/releases/0.4.0.json', '{\n' + Object.entries(out).map(([k, v]) => `${JSON.stringify(k)}: ${JSON.stringify(v)}`).join(',\n') + '\n}\n');
  writeFileSync('/tmp/t/keys', n + ' ' + [...all]);
});
