// What is half typed into a field. It outlasts the field and the page, and comes back unapplied.
import * as z from 'zod/mini';
import { idOf, type Path } from '../chart/path';
import { Slot } from './storage';

export const Draft = z.object({
  /** What was selected, and so which form the field is in. */
  selection: z.optional(z.array(z.union([z.string(), z.number()]))),
  label: z.string(),
  /** What the field held before. */
  value: z.string(),
  text: z.string(),
});
export type Draft = z.infer<typeof Draft>;

export class Drafts {
  /** Until it is finished or given up, or another field is typed into. */
  left: Draft | undefined;

  constructor(
    key: string,
    private readonly selection: () => Path | undefined,
  ) {
    const slot = new Slot(`draft/${key}`, Draft);
    this.left = slot.take();
    addEventListener('pagehide', () => {
      if (this.left) slot.write(this.left);
    });
  }

  note(label: string, value: string, text: string | undefined): void {
    const selection = this.selection()?.slice();
    this.left = text === undefined ? undefined : { selection, label, value, text };
  }

  /** The text that was left in the present form's field with this label and value. */
  textFor(label: string, value: string): string | undefined {
    const { left } = this;
    const isHere = idOf(left?.selection ?? []) === idOf(this.selection() ?? []);
    return isHere && left?.label === label && left.value === value ? left.text : undefined;
  }
}
