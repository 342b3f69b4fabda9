// The texts of charts that are right or nearly so, with odd names, numbers and members.
import fc from 'fast-check';

const NAMES = [
  ...['a', 'b', '', ' ', '*', '**', '/', 'a/b', '0', '-1', 'Default', 'Remain', 'é', '😀', 'a\nb'],
  ...['__proto__', 'constructor', 'toString', 'length', '$ref', '$schema', 'states', 'children'],
  ...['when', 'switch', 'after', 'event', 'to', 'else', 'if', 'reenter', 'initial', '\0', '\ud800'],
];
const COLORS = ['red', 'RED', '#abc', '#ABCD', '#a1b2c3', '#a1b2c3d4'];
const ODD_COLORS = ['', '#', '#abcde', '#ggg', 'red\n', ' red', 'dark-red', '\u212a', 'rgb(0,0,0)'];
const NUMBERS = [
  '0',
  '-0',
  '1',
  '1.0',
  '1e0',
  '0.5',
  '1e-999',
  '-1e-999',
  '1.7976931348623157e308',
];
const ODD_NUMBERS = ['-1', '-5e-324', '1e999', '-1e999', '"1"'];

const oneOf = (texts) => fc.constantFrom(...texts);
const stringOf = (texts) => oneOf(texts.map((text) => JSON.stringify(text)));
const rarely = (odd, usual, odds = 40) =>
  fc.oneof({ arbitrary: usual, weight: odds }, { arbitrary: odd, weight: 1 });

const name = stringOf(NAMES);
const junk = oneOf(['null', 'true', '0', '1e999', '""', '"deep"', '[]', '[null]', '[[]]', '{}']);
const flag = oneOf(['true', 'false']);

/** A later member takes the place of an earlier one, as no schema can see a repeated key. */
const writeObject = (members) =>
  `{${Array.from(new Map(members), ([key, value]) => `${key}:${value}`).join()}}`;

const listOf = (item) =>
  fc.array(rarely(junk, item), { maxLength: 2 }).map((items) => `[${items.join()}]`);

const mapOf = (value, minLength = 0) =>
  fc.array(fc.tuple(name, rarely(junk, value)), { minLength, maxLength: 2 }).map(writeObject);

function objectOf(required, optional = {}) {
  const member = ([key, value]) => rarely(junk, value).map((text) => [[`"${key}"`, text]]);
  const none = fc.constant([]);
  return fc
    .tuple(
      ...Object.entries(required).map((entry) => rarely(none, member(entry))),
      ...Object.entries(optional).map((entry) => fc.oneof(none, member(entry))),
      rarely(fc.tuple(fc.tuple(name, fc.oneof(name, junk))), none),
    )
    .map((members) => writeObject(members.flat()));
}

const guarded = { if: name, reenter: flag, label: name };
const rule = fc.oneof(
  objectOf({ when: name, to: name }, { else: name, label: name }),
  objectOf({ switch: name, cases: mapOf(name) }, { label: name }),
  objectOf({ after: rarely(oneOf(ODD_NUMBERS), oneOf(NUMBERS), 2), to: name }, guarded),
  objectOf({ event: name, to: name }, guarded),
);

function statesOf(depth) {
  const state = objectOf(
    {},
    {
      color: rarely(stringOf(ODD_COLORS), stringOf(COLORS), 6),
      enter: listOf(name),
      update: listOf(name),
      exit: listOf(name),
      rules: listOf(rule),
      ...(depth && { children: listOf(childOf(depth - 1)) }),
    },
  );
  return rarely(fc.constant('{}'), mapOf(state, 1));
}

function childOf(depth) {
  return objectOf(
    { states: statesOf(depth) },
    {
      initial: name,
      entry: listOf(objectOf({ when: name, to: name })),
      exits: mapOf(name),
      final: listOf(name),
      history: fc.oneof(flag, fc.constant('"deep"')),
    },
  );
}

export const oddCharts = objectOf(
  { version: rarely(oneOf(NUMBERS), oneOf(['1', '1.0', '10e-1'])), states: statesOf(2) },
  { $schema: name, initial: name, layout: mapOf(junk) },
);
