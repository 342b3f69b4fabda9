/** How an `attempt` ended. */
export type Outcome =
  | { readonly ok: true }
  | {
      readonly ok: false;
      /**
       * `closed`: `go` would have been refused. `busy`: another attempt is still checking. `vetoed`:
       * a check said no. `failed`: a check threw. `superseded`: the state was left meanwhile.
       */
      readonly reason: 'closed' | 'busy' | 'vetoed' | 'failed' | 'superseded';
      /** Why, in words. After a veto, the check's own string. */
      readonly message: string;
      /** What the check threw. */
      readonly error?: unknown;
    };

export type Refusal = Extract<Outcome, { ok: false }>;

export function refusal(reason: Refusal['reason'], message: string): Refusal {
  return { ok: false, reason, message };
}

/** For a check that answered with anything but `true`. */
export function veto(answer: unknown): Refusal {
  return refusal('vetoed', typeof answer === 'string' ? answer : 'a precondition was not met');
}

/** For a check that threw, which need not have been an `Error`. */
export function failure(error: unknown): Refusal {
  const message = messageOf(error) ?? 'a precondition could not be checked';
  return { ...refusal('failed', message), error };
}

export function messageOf(error: unknown): string | undefined {
  const words = (error as { message?: unknown } | undefined)?.message ?? error;
  return typeof words === 'string' ? words : undefined;
}
