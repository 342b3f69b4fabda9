// What was half typed into a field when the page went. The next page puts it back, unapplied.
import * as z from 'zod/mini';
import { Slot } from './storage';

const Draft = z.object({
  /** What was selected, and so which form the field is in. */
  selection: z.optional(z.array(z.union([z.string(), z.number()]))),
  label: z.string(),
  /** What the field held before. */
  value: z.string(),
  text: z.string(),
});
export type Draft = z.infer<typeof Draft>;

export class Drafts {
  /** From the last page, until its field is shown. */
  left: Draft | undefined;
  private readonly slot: Slot<Draft>;

  constructor(key: string) {
    this.slot = new Slot(`draft/${key}`, Draft);
    this.left = this.slot.take();
  }

  leave(draft: Draft): void {
    this.slot.write(draft);
  }

  /** The text that was left in this field. */
  textFor({ selection, label, value }: Omit<Draft, 'text'>): string | undefined {
    const { left } = this;
    const isSamePlace = JSON.stringify(left?.selection) === JSON.stringify(selection);
    return isSamePlace && left?.label === label && left.value === value ? left.text : undefined;
  }

  forget(): void {
    this.left = undefined;
  }
}
