/** Presses wait for the next step, so that a paused scene stands still and no tap is missed. */
export class Keypad {
  private readonly held = new Set<string>();
  private readonly pressed = new Set<string>();

  get hasPresses(): boolean {
    return this.pressed.size > 0;
  }

  set(key: string, isDown: boolean): void {
    if (isDown) this.pressed.add(key);
    if (isDown) this.held.add(key);
    else this.held.delete(key);
  }

  wasPressed(key: string): boolean {
    return this.pressed.has(key);
  }

  isDown(key: string): boolean {
    return this.held.has(key) || this.pressed.has(key);
  }

  /** -1, 0 or 1. */
  axis(less: string, more: string): number {
    return Number(this.isDown(more)) - Number(this.isDown(less));
  }

  /** After a step has read them, and at a rewind, before which they do not belong. */
  forgetPresses(): void {
    this.pressed.clear();
  }
}
