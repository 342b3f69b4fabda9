// A module hook that gives a worker 0.3.0 wherever it imports the library.
import type { ResolveHook } from 'node:module';

const DIST = new URL('../../.generated/0.3.0/dist', import.meta.url).href;

export const resolve: ResolveHook = (specifier, context, next) => {
  const subpath = /^enum-fsm(\/\w+)?$/.exec(specifier);
  return next(subpath ? `${DIST}${subpath[1] ?? ''}/index.js` : specifier, context);
};
