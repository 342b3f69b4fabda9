import { afterEach, beforeEach, vi } from 'vitest';

// One window serves every run, because Mermaid keeps the one that it was loaded with.
let window;

/** Gives the tests of the current suite the DOM that `@vitest-environment` would. */
export function useDom() {
  beforeEach(async () => {
    window ??= new (await import('happy-dom')).Window();
    vi.stubGlobal('window', window);
    vi.stubGlobal('document', window.document);
    vi.stubGlobal('navigator', window.navigator);
  });
  afterEach(() => void vi.unstubAllGlobals());
}
