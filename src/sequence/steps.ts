// A sequence is a flat list of steps. Control flow jumps by a number of places.
import { Slot, type Hook, type Node } from '../seam/index.js';
import type { Target } from '../targets/internal.js';

/** A number, or a function of the visit that gives one. */
export type Amount = number | Hook;

export type Step =
  | { readonly kind: 'do'; readonly hook: Hook }
  | { readonly kind: 'wait' | 'over'; readonly duration: Amount; readonly hook?: Hook }
  | { readonly kind: 'until'; readonly guard: Hook }
  | { readonly kind: 'go'; readonly to: Target; readonly data: unknown }
  /** Counts the rounds of the `round` that follows it. */
  | { readonly kind: 'repeat'; readonly count: Amount }
  /** These go on into their body, or else skip it. */
  | { readonly kind: 'round'; readonly skip: number }
  | { readonly kind: 'while' | 'if'; readonly guard: Hook; readonly skip: number }
  /** These end a body: back to the head of its loop, or past the `otherwise` of its `if`. */
  | { readonly kind: 'again' | 'else'; readonly skip: number };

export type StepOf<Kind extends Step['kind']> = Step & { readonly kind: Kind };

/** One call of `sequence`. */
export interface Script {
  readonly steps: Step[];
  /** Set by `clear()`. */
  isDropped?: true;
}

/** A state's sequences, in the order declared. */
export const scripts = /* @__PURE__ */ new Slot<Node, readonly Script[]>();

export function scriptsOf(node: Node): readonly Script[] {
  return scripts.get(node) ?? [];
}

/** What a snapshot must agree in. Durations, counts and targets may be tuned freely. */
export function shapeOf({ steps }: Script): string {
  return steps.map((step) => ('skip' in step ? `${step.kind}${step.skip}` : step.kind)).join(' ');
}

/** How many `repeat`s are counting their rounds at this step. */
export function depthAt({ steps }: Script, position: number): number {
  return steps.filter(
    (step, index) => step.kind === 'round' && index <= position && position < index + step.skip,
  ).length;
}
