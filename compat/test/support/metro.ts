import { writeFiles } from './project.js';
import { installed, run } from './run.js';

/** Bundles a file of a project with these options for Metro's resolver, and names the bundle. */
export async function bundleWithMetro(project: string, entry: string, resolver: object) {
  const base = {
    sourceExts: ['js', 'cjs', 'json'],
    useWatchman: false,
    extraNodeModules: { 'metro-runtime': installed('metro-runtime') },
  };
  await writeFiles(project, {
    'metro.config.cjs': `module.exports = {
      watchFolders: ${JSON.stringify([project, installed('metro-runtime')])},
      resolver: ${JSON.stringify({ ...base, ...resolver })},
      transformer: {
        enableBabelRuntime: false,
        getTransformOptions: () => ({ transform: { experimentalImportSupport: true } }),
      },
      cacheStores: [],
      maxWorkers: 1,
    };`,
  });
  const options = ['--config', 'metro.config.cjs', '--minify', 'false', '--out', 'metro-bundle.js'];
  await run(project, installed('.bin/metro'), 'build', entry, ...options);
  return 'metro-bundle.js';
}
