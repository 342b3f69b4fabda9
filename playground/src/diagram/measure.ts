// The sizes of boxes and labels, which the layout needs before anything is drawn.
import type { Box, Link } from '../figure/model';

export interface Size {
  width: number;
  height: number;
}

export interface Label extends Size {
  lines: string[];
}

export const LINE_HEIGHT = 15;
const WIDEST_LABEL = 130;
const WIDEST_NOTE = 260;

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

function widthOf(text: string, font: string): number {
  if (!ruler) return text.length * 8;
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(ruler.measureText(text).width);
}

/** Of a box without its sub-machines. */
export function headSize({ name, note, kind, initial }: Box): Size {
  const nameWidth =
    kind === 'state'
      ? widthOf(name, '600 15px') + (initial ? 46 : 32)
      : widthOf(name, '13px') + (kind === 'jump' ? 42 : 24);
  const noteWidth = Math.min(widthOf(note ?? '', '12px') + 28, WIDEST_NOTE);
  return {
    width: Math.max(nameWidth, noteWidth, kind === 'state' ? 72 : 0),
    height: (kind === 'state' ? 34 : 24) + (note ? 13 : 0),
  };
}

export function captionWidth(caption: string): number {
  return widthOf(caption, '13px') + 20;
}

export function labelOf({ words, priority }: Link): Label {
  const number = priority === undefined ? '' : `${priority}. `;
  const [first = '', ...rest] = wrap(words);
  const lines = [number + first, ...rest];

  const width = Math.max(0, ...lines.map((line) => widthOf(line, '13px'))) + 6;
  return { lines, width, height: lines.length * LINE_HEIGHT + 4 };
}

function wrap(text: string): string[] {
  const lines: string[] = [];
  // A comparison stays on one line.
  for (const word of text.match(/\S{1,32}( [<>=!]=? \S{1,12})?/gu) ?? []) {
    const joined = `${lines.at(-1) ?? ''} ${word}`;
    if (lines.length && widthOf(joined, '13px') <= WIDEST_LABEL) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}
