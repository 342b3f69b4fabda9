import { MAX_BYTES, type ChartSource } from './format.js';
import type { Report } from './problems.js';

const SAVE_AS = 'Save it as UTF-8.';

/** A file's text, with `\n` for every line end and no byte-order mark. */
export function decode(source: ChartSource, report: Report): string {
  const content = typeof source === 'string' ? source : bytesOf(source, report);
  if (content.length > MAX_BYTES)
    report.abort(undefined, 'the file is larger than the limit of 4 MB.');
  const text = (typeof content === 'string' ? content : decodeBytes(content, report))
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r?\n|\r/g, '\n');

  const damage = text.search(/[\0\uFFFD]/);
  if (damage >= 0) {
    const line = text.slice(0, damage).split('\n').length;
    if (typeof content === 'string')
      report.abort(line, "the text was read in the wrong encoding. Pass the file's bytes instead.");
    report.abort(line, `the file's encoding is neither UTF-8 nor UTF-16. ${SAVE_AS}`);
  }
  if (!text.trim()) report.abort(undefined, 'the file is empty.');
  return text;
}

function bytesOf(source: unknown, report: Report): Uint8Array {
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  return report.abort(
    undefined,
    `expected the text or the bytes of a file, but got ${source === null ? 'null' : typeof source}.`,
  );
}

function decodeBytes(bytes: Uint8Array, report: Report): string {
  const [first, second, third, fourth] = bytes;
  const isUtf32 = (third === 0 && fourth === 0) || (first === 0 && second === 0);
  if (isUtf32) report.abort(undefined, `the file's encoding looks like UTF-32. ${SAVE_AS}`);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, UTF-16 shows in the zero byte beside each bracket, space and line end.
  let little = 0;
  let big = 0;
  for (let index = 0; index + 1 < bytes.length; index += 2) {
    if (bytes[index + 1] === 0 && bytes[index] !== 0) little++;
    else if (bytes[index] === 0 && bytes[index + 1] !== 0) big++;
  }
  if (little + big < 2) return 'utf-8';
  return little > big ? 'utf-16le' : 'utf-16be';
}
