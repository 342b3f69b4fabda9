// Stryker takes a template literal type after `satisfies` for a string, and fails to mutate it.
const shouldIgnore = (path) => (path.isTSType() ? 'A type does not run.' : undefined);

export const strykerPlugins = [{ kind: 'Ignore', name: 'types', value: { shouldIgnore } }];
