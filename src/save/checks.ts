// Each check takes a value and its key. Paths are put together only once there is a fault.
import { quote } from '../seam/index.js';
import { copyJson } from './json.js';

export type Members = Record<string, unknown>;

/** What is wrong with a snapshot. It gathers its path as it is thrown outward. */
export class Fault extends Error {
  path: string;

  constructor(message: string, key = '') {
    super(message);
    this.path = key && `.${key}`;
  }
}

function under(path: string, error: unknown): unknown {
  if (error instanceof Fault) error.path = path + error.path;
  return error;
}

export function wrong(value: unknown, key: string, wanted: string): Fault {
  return new Fault(value === undefined ? 'is missing' : `must be ${wanted}`, key);
}

/** Checks a member. `context` saves the caller a closure. */
export function within<Context>(
  value: unknown,
  key: string,
  check: (value: unknown, context: Context) => void,
  context: Context,
): void {
  try {
    check(value, context);
  } catch (error) {
    throw under(`.${key}`, error);
  }
}

export function array(value: unknown, key: string): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw wrong(value, key, 'an array');
}

/** Checks each item of an array. */
export function each<Context>(
  value: unknown,
  key: string,
  check: (item: unknown, context: Context, index: number) => void,
  context: Context,
): readonly unknown[] {
  const items = array(value, key);
  for (let index = 0; index < items.length; index++) {
    try {
      check(items[index], context, index);
    } catch (error) {
      throw under(`.${key}[${index}]`, error);
    }
  }
  return items;
}

export function object(value: unknown, keys?: readonly string[]): Members {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw wrong(value, '', 'an object');
  if (keys) {
    let index = 0;
    for (const key in value) {
      // The keys nearly always come in the order saved, which spares the search.
      if (key !== keys[index++] && !keys.includes(key))
        throw new Fault(`has the unknown key ${quote(key)}`);
    }
  }
  return value as Members;
}

export function amount(value: unknown, key: string): void {
  if (!(typeof value === 'number' && value >= 0 && value < Infinity))
    throw wrong(value, key, 'a number of 0 or more');
}

export function name(value: unknown, key: string): void {
  if (typeof value !== 'string' && !Number.isFinite(value))
    throw wrong(value, key, 'a string or a number');
}

export function data(value: unknown, key: string): void {
  if (value !== undefined)
    copyJson(value, (found) => new Fault(`holds ${found}, which is not JSON`, key));
}
