import { mkdir, mkdtemp, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';
import { installed, run } from './run.js';

export async function createEmptyProject() {
  const project = await mkdtemp(join(inject('scratch'), 'project-'));
  await writeFiles(project, { 'package.json': JSON.stringify({ private: true, type: 'module' }) });
  return project;
}

/** A new folder with the library installed from `source`, and nothing else. */
export async function createProject(source = inject('tarball')) {
  const project = await createEmptyProject();
  await install(project, source);
  return project;
}

export const install = (project: string, source: string) =>
  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);

export async function writeFiles(project: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) await writeFile(join(project, name), text);
}

/** Lends a project packages from this folder, so that they are at the lockfile's versions. */
export async function linkPackages(project: string, names: string[]) {
  for (const name of names) {
    const link = join(project, 'node_modules', name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(installed(name), link, 'junction');
  }
}
