import type { Measure } from './plan.js';

export function format(figure: number | undefined, measure: Measure = 'time'): string {
  if (figure === undefined) return '';
  const digits = measure === 'time' && figure < 100 ? 1 : 0;
  const number = Math.max(figure, 0).toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return `${number} ${measure === 'time' ? 'ns' : 'B'}`;
}

export function printTable(title: string, lines: string[][]): void {
  console.log(`\n${title}\n`);
  const widths = (lines[0] ?? []).map((_, column) =>
    Math.max(...lines.map((line) => line[column]?.length ?? 0)),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const line of lines) {
    console.log(`| ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`);
  }
}
