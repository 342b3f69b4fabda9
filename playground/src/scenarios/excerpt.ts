export interface Excerpt {
  file: string;
  text: string;
}

/** The lines of an example that match, so that the page shows the very code that it runs. */
export function excerpt(file: string, source: string, wanted: RegExp): Excerpt {
  const lines = source.split('\n').filter((line) => wanted.test(line));
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return { file: `examples/${file}`, text: lines.map((line) => line.slice(indent)).join('\n') };
}
