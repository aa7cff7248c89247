/** Numbers as words. */

export type Table = Record<string, string>;

export const count = (number: number, one: string, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

const ROUNDING = 1e-9;

export function percent(chance: number): string {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 - ROUNDING && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

export function finePercent(chance: number): string {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance < 1 - ROUNDING && chance >= 0.9995 ? ">99.9%" : `${(chance * 100).toFixed(chance < 1 ? 1 : 0)}%`;
}

/** A change in a chance, in points of a hundred. */
export function points(change: number): string {
  const size = Math.abs(100 * change);
  return size < 0.05 ? "0" : `${change < 0 ? "−" : "+"}${size.toFixed(size < 9.95 ? 1 : 0)}`;
}
