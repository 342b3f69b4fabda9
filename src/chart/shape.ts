// Checks that data has the form of a chart. `chart.schema.json` says the same to editors.
import { MAX_DEPTH, TOO_DEEP, type Chart } from './format.js';
import { Place, within, type Report } from './problems.js';

type Check = (place: Place, report: Report, depth: number) => void;
type Members = Record<string, unknown>;

function isObject(value: unknown): value is Members {
  return !!value && typeof value === 'object' && !Array.isArray(value);
}

function subject({ key, parent }: Place): string {
  if (!parent) return 'a chart';
  return typeof key === 'number' ? `each item of ${subject(parent)}` : `"${key}"`;
}

function is(what: string, test: (value: unknown) => boolean, next?: Check): Check {
  return (place, report, depth) => {
    if (test(place.value)) next?.(place, report, depth);
    else report.add(place, `${subject(place)} must be ${what}.`);
  };
}

function each(check: Check): Check {
  return (place, report, depth) => {
    for (const item of within(place as Place<Members>)) check(item, report, depth);
  };
}

const listOf = (check: Check): Check => is('an array', Array.isArray, each(check));
const mapOf = (check: Check): Check => is('an object', isObject, each(check));

function object(required: Record<string, Check>, optional: Record<string, Check>): Check {
  const checks = new Map(Object.entries({ ...required, ...optional }));
  return is('an object', isObject, (place, report, depth) => {
    const owner = place as Place<Members>;
    for (const key of Object.keys(required)) {
      if (owner.at(key).value === undefined) report.add(place, `"${key}" is missing.`);
    }
    for (const item of within(owner)) {
      const check = checks.get(String(item.key));
      if (!check) report.unknown(item, 'key', String(item.key), checks.keys());
      else if (item.value !== undefined) check(item, report, depth);
    }
  });
}

const text = is('a string', (value) => typeof value === 'string');
const flag = is('true or false', (value) => typeof value === 'boolean');
const history = is(
  'true, false or "deep"',
  (value) => typeof value === 'boolean' || value === 'deep',
);
const delay = is(
  'a finite number of 0 or more',
  (value) => Number.isFinite(value) && (value as number) >= 0,
);
const color = is(
  'a hex colour such as #3c9, or a name such as teal',
  (value) =>
    typeof value === 'string' && /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|[a-z]+)$/i.test(value),
);
const version = is(
  '1, as a number: the only version that this release reads',
  (value) => value === 1,
);

const RULES = new Map([
  ['when', object({ when: text, to: text }, { else: text, label: text })],
  ['switch', object({ switch: text, cases: mapOf(text) }, { label: text })],
  ['after', object({ after: delay, to: text }, { if: text, reenter: flag, label: text })],
  ['event', object({ event: text, to: text }, { if: text, reenter: flag, label: text })],
]);
const RULE_KEYS = [...Array.from(RULES.keys()), 'to', 'else', 'cases', 'if', 'reenter', 'label'];

const rule = is('an object', isObject, (place, report, depth) => {
  const members = within(place as Place<Members>);
  const kinds = members.flatMap(({ key }) => RULES.get(String(key)) ?? []);
  if (kinds.length === 1) {
    kinds[0]?.(place, report, depth);
    return;
  }
  report.add(place, 'a rule must have exactly one of "when", "switch", "after" and "event".');
  for (const item of members)
    if (!RULE_KEYS.includes(String(item.key)))
      report.unknown(item, 'key', String(item.key), RULE_KEYS);
});

const FOR_ANY_STATE = {
  color,
  enter: listOf(text),
  update: listOf(text),
  exit: listOf(text),
  rules: listOf(rule),
};
const wildcard = object({}, FOR_ANY_STATE);
const state = object({}, { ...FOR_ANY_STATE, children: listOf(child) });

const states = is('an object', isObject, (place, report, depth) => {
  const all = within(place as Place<Members>);
  if (!all.length) report.add(place, 'there are no states.');
  for (const item of all) (item.key === '*' ? wildcard : state)(item, report, depth);
});

const machine = object(
  { states },
  {
    initial: text,
    entry: listOf(object({ when: text, to: text }, {})),
    exits: mapOf(text),
    final: listOf(text),
    history,
  },
);

function child(place: Place, report: Report, depth: number): void {
  if (depth >= MAX_DEPTH) report.abort(place, TOO_DEEP);
  machine(place, report, depth + 1);
  const { value } = place;
  if (!isObject(value) || value.initial !== undefined) return;
  if (value.entry === undefined) report.add(place, 'a child needs "initial" or "entry".');
  else if (Array.isArray(value.entry) && !value.entry.length)
    report.add(place, 'a child with an empty "entry" has nowhere to start. Give it "initial".');
}

const chart = object(
  { version, states },
  { $schema: text, initial: text, layout: is('an object', isObject) },
);

/** Throws all the faults found so far, if there are any. */
export function checkShape(value: unknown, report: Report): asserts value is Chart {
  chart(new Place(value), report, 0);
  report.throwIfAny();
}
