/** A time below this is what adding up ticks has left over, and counts as none. */
export const ROUNDING = 1e-9;

/** To two decimals, or as many more as keep it on its side of each limit: 4.999 is not shown as 5. */
export function rounded(value: number, limits: readonly number[] = []): number {
  for (let decimals = 2; decimals < 16; decimals++) {
    const shown = Number(value.toFixed(decimals));
    if (limits.every((limit) => Math.sign(shown - limit) === Math.sign(value - limit)))
      return shown;
  }
  return value;
}

export function seconds(time: number): string {
  return `${rounded(time, [0])} s`;
}
