import type { Chart, ChartRule, ChartState } from './format.js';
import { excerpt, type Report } from './problems.js';

const LOOKALIKES: Record<string, string> = {
  '＞': '>',
  '［': '[',
  '］': ']',
  '【': '[',
  '】': ']',
  '＝': '=',
  '－': '-',
  '，': ',',
  '＃': '#',
  '；': ';',
  '→': '>',
};
const LOOKALIKE = new RegExp(`[${Object.keys(LOOKALIKES).join('')}]`, 'g');
// eslint-disable-next-line no-control-regex -- Old editors end a file with Ctrl-Z.
const INVISIBLE = /[\u200B\u2060\uFEFF\x1A]/g;
const ACTION_KEYS = ['enter', 'update', 'exit'] as const;

/** Reads the text table into the JSON form. */
export function readTable(text: string, report: Report): Chart {
  const reader = new TableReader(report);
  contentOfTable(text).forEach((content, index) => {
    if (content) reader.read(content, index + 1);
  });
  return reader.chart;
}

/** What each line of a table says, which is nothing for a blank line or a comment. */
export function contentOfTable(text: string): string[] {
  return text.split(/[\n\u0085\u2028\u2029]/).map(withoutComment);
}

/** A line without its comment, its odd characters and its spare spaces. */
function withoutComment(raw: string): string {
  const line = raw
    .replace(INVISIBLE, '')
    .replace(LOOKALIKE, (mark) => LOOKALIKES[mark] ?? mark)
    .replace(/\s+/g, ' ')
    .trim();
  const colourLead = /^colou?r ?= ?#/i.exec(line)?.[0] ?? ''; // That `#` begins no comment.
  return (colourLead + line.slice(colourLead.length).replace(/(#|\/\/|／／|;).*/, '')).trim();
}

class TableReader {
  readonly chart: Chart = { version: 1, states: {} };
  private section: ChartState | undefined;
  private line = 0;

  constructor(private readonly report: Report) {}

  read(content: string, line: number): void {
    this.line = line;
    const [, key, value = ''] = /^([\p{L}_]+) ?=(?![=>]) ?(.*)$/u.exec(content) ?? [];
    if (content.startsWith('[')) this.openSection(content);
    else if (key?.toLowerCase() === 'initial') this.setInitial(value);
    else if (!this.section)
      this.fault(`${excerpt(content)} stands before the first [State] heading.`);
    else if (key) this.setKey(this.section, key, value);
    else this.addRule(this.section, content);
  }

  private openSection(content: string): void {
    const name = /^\[([^[\]]*)\]$/.exec(content)?.[1]?.trim().replace(/^＊$/, '*');
    const { states } = this.chart;
    this.section = {}; // Also after a bad heading, so that the lines below it are still checked.
    if (!name) {
      this.fault(`${excerpt(content)} is no heading. Write [State] on a line of its own.`);
    } else if (Object.hasOwn(states, name)) {
      this.fault(
        `section [${name}] is repeated. It began on line ${String(this.report.lines.get(states, name))}.`,
      );
    } else {
      this.put(states, name, this.section);
    }
  }

  private setInitial(value: string): void {
    if (this.section) this.fault('"initial" belongs above the first [State] heading.');
    else if (this.chart.initial !== undefined) this.fault('"initial" is repeated.');
    else if (!value) this.fault('"initial" names no state.');
    else this.put(this.chart, 'initial', value);
  }

  private setKey(section: ChartState, key: string, value: string): void {
    const moment = ACTION_KEYS.find((known) => known === key.toLowerCase());
    if (moment) {
      const actions = (section[moment] ??= []);
      for (const name of value.split(',')) if (name.trim()) this.append(actions, name.trim());
    } else if (!/^colou?r$/i.test(key)) {
      this.refuseKey(key, value);
    } else if (section.color === undefined) {
      this.put(section, 'color', value);
    } else {
      this.fault('"color" is repeated.');
    }
  }

  private refuseKey(key: string, value: string): void {
    if (value.includes('>')) {
      const rule = value.startsWith('<') ? `${key} <=${value.slice(1)}` : `${key} == ${value}`;
      this.fault(`"=" does not compare. Write ${excerpt(rule)}.`);
    } else {
      this.report.unknown(this.line, 'key', key, [...ACTION_KEYS, 'color', 'initial']);
    }
  }

  private addRule(section: ChartState, content: string): void {
    const arrow = content.lastIndexOf('>');
    const cause = content.slice(0, Math.max(arrow, 0)).replace(/-$/, '').trim();
    const to = content.slice(arrow + 1).trim();
    if (arrow < 0) {
      this.fault(`${excerpt(content)} has no ">". Write Trigger>Target.`);
    } else if (!cause) {
      this.fault(`${excerpt(content)} has no trigger before the ">".`);
    } else if (!to || to.startsWith('=')) {
      this.fault(`${excerpt(content)} has no target. End it with "> State".`);
    } else {
      const rule = this.readCause(cause, to);
      if (rule) this.append((section.rules ??= []), rule);
    }
  }

  private readCause(cause: string, to: string): ChartRule | undefined {
    // Before an operator, `on` and `after` are the names of inputs.
    const [, keyword, rest = ''] = /^(after|on) (?![&|<>=!＆｜＜！])(.*)$/i.exec(cause) ?? [];
    if (!keyword) return { when: cause, to };
    const split = rest.search(/ if /i);
    const subject = split < 0 ? rest : rest.slice(0, split);
    const guard = split < 0 ? {} : { if: rest.slice(split + ' if '.length) };
    if (keyword.toLowerCase() === 'on') return { event: subject, to, ...guard };
    const delay = subject.normalize('NFKC');
    if (/^(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(delay))
      return { after: Number(delay), to, ...guard };
    this.fault(`${excerpt(subject)} is no delay. Write a number of 0 or more, such as 4 or 0.5.`);
    return undefined;
  }

  private put(owner: object, key: string, value: unknown): void {
    this.report.lines.put(owner, key, value, this.line);
  }

  private append<Item>(list: Item[], item: Item): void {
    this.report.lines.append(list, item, this.line);
  }

  private fault(message: string): void {
    this.report.add(this.line, message);
  }
}
