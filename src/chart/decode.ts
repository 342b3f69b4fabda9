import { MAX_BYTES, type ChartSource } from './format.js';
import type { Report } from './problems.js';

const NO_DECODER = 'reading bytes needs TextDecoder, which this host lacks. Pass a string instead.';
const NO_UTF_16 = "the file is UTF-16, which this host's TextDecoder lacks. Save it as UTF-8.";
const UNREADABLE = 'this line cannot be read, as if in another encoding. Save the file as UTF-8.';
/** A NUL, or what a decoder puts in place of bytes that it cannot read. */
const LOST = /[\0\uFFFD]/;

/**
 * A file's text, with `\n` for every line end and no byte-order mark. Only what `contentOf` leaves
 * of its lines has to be readable, so comments may be in another encoding.
 */
export function decode(
  source: ChartSource,
  report: Report,
  contentOf = (text: string): string[] => text.split('\n'),
): string {
  const content = typeof source === 'string' ? source : bytesOf(source, report);
  if (content.length > MAX_BYTES)
    report.abort(undefined, 'the file is larger than the limit of 4 MB.');
  const decoded = typeof content === 'string' ? content : textOf(content, report);
  const text = decoded.replace(/^\uFEFF+/, '').replace(/\r\r?\n|\r/g, '\n');
  if (!text.trim()) report.abort(undefined, 'the file is empty.');
  const unread = LOST.test(text) ? contentOf(text).findIndex((line) => LOST.test(line)) : -1;
  if (unread >= 0) report.abort(unread + 1, UNREADABLE);
  return text;
}

function bytesOf(source: unknown, report: Report): Uint8Array {
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  // `instanceof` would miss a buffer from another frame or realm.
  if (Object.prototype.toString.call(source) === '[object ArrayBuffer]')
    return new Uint8Array(source as ArrayBuffer);
  return report.abort(
    undefined,
    `expected the text or the bytes of a file, but got ${source === null ? 'null' : typeof source}.`,
  );
}

function textOf(bytes: Uint8Array, report: Report): string {
  if (typeof TextDecoder === 'undefined') report.abort(undefined, NO_DECODER);
  try {
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError) report.abort(undefined, NO_UTF_16);
    throw error;
  }
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return 'utf-8';
}
