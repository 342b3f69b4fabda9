import { quote } from '../seam/index.js';
import { copyJson } from './json.js';

export type Members = Record<string, unknown>;

/** A fault, which gathers its path as it is thrown outward. */
export class Fault extends Error {
  path = '';
}

/** Checks a member, and adds its key to the path of a fault in it. */
export function at<Result>(
  owner: Members | unknown[],
  key: string | number,
  check: (value: unknown) => Result,
): Result {
  try {
    return check((owner as Members)[key]);
  } catch (error) {
    if (error instanceof Fault)
      error.path = (typeof key === 'number' ? `[${String(key)}]` : `.${key}`) + error.path;
    throw error;
  }
}

export function list(
  owner: Members,
  key: string,
  check: (item: unknown, index: number) => void,
): unknown[] {
  return at(owner, key, (value) => {
    expect(Array.isArray(value), 'an array', value);
    const items = value as unknown[];
    for (let index = 0; index < items.length; index++) {
      at(items, index, (item) => {
        check(item, index);
      });
    }
    return items;
  });
}

export function object(value: unknown, keys?: readonly string[]): Members {
  expect(!!value && typeof value === 'object' && !Array.isArray(value), 'an object', value);
  const stray = keys && Object.keys(value as Members).find((key) => !keys.includes(key));
  if (stray !== undefined) throw new Fault(`has the unknown key ${quote(stray)}`);
  return value as Members;
}

export function amount(value: unknown): void {
  expect(Number.isFinite(value) && (value as number) >= 0, 'a number of 0 or more', value);
}

export function data(value: unknown): void {
  if (value !== undefined)
    copyJson(value, (found) => new Fault(`holds ${found}, which is not JSON`));
}

export function expect(holds: boolean, what: string, value: unknown): void {
  if (holds) return;
  throw new Fault(value === undefined ? 'is missing' : `must be ${what}`);
}
