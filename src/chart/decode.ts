import { MAX_BYTES, type ChartSource } from './format.js';
import type { Report } from './problems.js';

const SAVE_AS = 'Save it as UTF-8.';
const NO_TEXT = 'this is no text file: it holds binary data. Pass a table or a JSON chart.';
const NO_DECODER = 'reading bytes needs TextDecoder, which this host lacks. Pass a string instead.';
const MISREAD = "the text was read in the wrong encoding. Pass the file's bytes instead.";
const NOT_UNICODE = `the file's encoding is neither UTF-8 nor UTF-16. ${SAVE_AS}`;
/** What a decoder puts in place of bytes that it cannot read. */
const LOST = '\uFFFD';

interface Decoded {
  readonly text: string;
  /** Whether some of it could not be read. */
  readonly isDamaged: boolean;
}

/**
 * A file's text, with `\n` for every line end and no byte-order mark. A file in another encoding
 * passes if all that `withoutComment` leaves of its lines is ASCII.
 */
export function decode(
  source: ChartSource,
  report: Report,
  withoutComment: (line: string) => string = (line) => line,
): string {
  const content = typeof source === 'string' ? source : bytesOf(source, report);
  if (content.length > MAX_BYTES)
    report.abort(undefined, 'the file is larger than the limit of 4 MB.');
  const isString = typeof content === 'string';
  const decoded = isString ? checkString(content, report) : decodeBytes(content, report);
  const text = decoded.text.replace(/^\uFEFF+/, '').replace(/\r\r?\n|\r/g, '\n');
  if (!text.trim()) report.abort(undefined, 'the file is empty.');
  if (!decoded.isDamaged) return text;

  // Bytes of another encoding can be valid UTF-8 by chance, so only ASCII is trusted.
  const trusted = text.replace(/\P{ASCII}/gu, LOST);
  const unread = trusted.split('\n').findIndex((line) => withoutComment(line).includes(LOST));
  if (unread < 0) return trusted;
  const firstLost = text.split('\n').findIndex((line) => line.includes(LOST));
  return report.abort(Math.max(unread, firstLost) + 1, isString ? MISREAD : NOT_UNICODE);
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

function checkString(text: string, report: Report): Decoded {
  const zero = text.indexOf('\0');
  if (zero >= 0) report.abort(text.slice(0, zero).split(/\r*\n|\r/).length, MISREAD);
  return { text, isDamaged: text.includes(LOST) };
}

function decodeBytes(bytes: Uint8Array, report: Report): Decoded {
  if (typeof TextDecoder === 'undefined') report.abort(undefined, NO_DECODER);
  if (isUtf32(bytes)) report.abort(undefined, `the file's encoding looks like UTF-32. ${SAVE_AS}`);
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const isDamaged = text.includes(LOST) && !isValid(bytes, encoding);
  // No 8-bit encoding writes text with the control codes below the tab.
  const isBinary = isDamaged && !text.startsWith('\uFEFF') && bytes.some((byte) => byte < 9);
  if (isBinary || text.includes('\0')) report.abort(undefined, NO_TEXT);
  return { text, isDamaged };
}

function isValid(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Whether every four bytes are a character, in either byte order. */
function isUtf32(bytes: Uint8Array): boolean {
  if (!bytes.length || bytes.length % 4) return false;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return [true, false].some((isLittleEndian) => {
    for (let index = 0; index < bytes.length; index += 4) {
      const code = view.getUint32(index, isLittleEndian);
      if (code === 0 || code > 0x10ffff) return false;
    }
    return true;
  });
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
