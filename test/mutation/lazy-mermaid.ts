// Stands in for `mermaid`, which takes seconds to load, so that only a test that calls it pays.
const load = async () => (await import('mermaid')).default;

export default {
  parse: async (text) => (await load()).parse(text),
  mermaidAPI: {
    getDiagramFromText: async (text) => (await load()).mermaidAPI.getDiagramFromText(text),
  },
};
