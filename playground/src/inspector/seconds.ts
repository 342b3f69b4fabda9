import { warn } from '../browser/notices';

/** Whether a text will do for the field Seconds. If not, the user is told why. */
export function checkSeconds(text: string): boolean {
  const isGood = text !== '' && Number.isFinite(Number(text)) && Number(text) >= 0;
  if (!isGood) warn('Not changed: Seconds takes a number of 0 or more, such as 2 or 0.5.');
  return isGood;
}
