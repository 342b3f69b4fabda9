import { obstacleInWords } from '../reasons/internal.js';
import {
  Order,
  Phase,
  Slot,
  Visit,
  act,
  attach,
  begin,
  change,
  isAsleep,
  isThenable,
  machineAt,
  quote,
  request,
  step,
  visitAt,
  whyClosed,
  type Cause,
  type DataArgs,
  type Extra,
  type Hook,
  type Job,
  type Machine,
  type Obstacle,
  type Public,
  type Runnable,
  type StateId,
  type Target,
  type Targets,
  type Types,
} from '../seam/index.js';
import { isPaused } from '../stack/internal.js';
import { checksOn } from './preconditions.js';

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

type Reason = (Outcome & { ok: false })['reason'];

/** The attempt that a machine is making, from its first check to its arrival. */
const attempts = new Slot<Machine, Attempt>();

const attempting: Extra = {
  order: Order.Attempt,
  ended(visit) {
    const attempt = attempts.get(visit.machine);
    if (attempt?.source === visit && !attempt.isChanging) attempt.supersede();
  },
  changed(machine, _from, cause) {
    const attempt = attempts.get(machine);
    if (attempt === cause) attempt.settle({ ok: true });
    else if (attempt?.isChanging) attempt.supersede();
  },
  forget(machine) {
    attempts.get(machine)?.supersede();
  },
};

/** One call of `attempt`. It is also the cause of its change, by which it knows the arrival. */
class Attempt implements Cause {
  readonly kind = 'attempt';
  source: Visit | undefined;
  isChanging = false;
  private isSettled = false;

  constructor(
    private readonly next: Visit,
    private readonly resolve: (outcome: Outcome) => void,
  ) {}

  /** Asks for a turn. If that never comes, the attempt still ends. */
  ask(how: typeof act, turn: () => void): void {
    const job: Job = () => {
      if (!this.isSettled) turn();
    };
    job.dropped = () => {
      this.supersede();
    };
    if (!how(this.next.machine, job)) this.refuse('closed', 'the machine is caught in a loop');
  }

  start(asker: Visit | undefined): void {
    const { machine, node } = this.next;
    this.source = asker ?? machine.visit;
    if (asker?.phase === Phase.Ended) {
      this.supersede();
    } else if (attempts.get(machine)) {
      this.refuse('busy', 'another attempt is still being checked');
    } else if (this.isOpen()) {
      attempts.set(machine, this);
      this.check(checksOn(machine.graph, this.source?.node, node));
    }
  }

  supersede(): void {
    const name = quote((this.source ?? this.next).node.name);
    this.refuse(
      'superseded',
      this.source
        ? `${name} was left first`
        : `the machine was stopped before it could go to ${name}`,
    );
  }

  refuse(reason: Reason, message: string, more?: { error: unknown }): void {
    if (this.isSettled) return;
    const { machine, node } = this.next;
    this.settle({ ok: false, reason, message, ...more });
    machine.graph.moments.refused?.(this.source ?? machine, node, message, this);
  }

  settle(outcome: Outcome): void {
    const { machine } = this.next;
    this.isSettled = true;
    if (attempts.get(machine) === this) attempts.set(machine, undefined);
    this.resolve(outcome);
  }

  /** Runs the checks one after another, each in a step, and then makes the change. */
  private check([first, ...rest]: readonly Hook[]): void {
    const source = this.source as Visit;
    if (!first) {
      this.isChanging = this.isOpen();
      if (this.isChanging) change(source, this.next, this);
      return;
    }
    const judge = (answer: unknown): void => {
      if (answer !== true)
        this.refuse('vetoed', typeof answer === 'string' ? answer : 'a precondition was not met');
      else if (!this.isSettled) this.check(rest);
    };
    const fail = (error: unknown): void => {
      this.refuse('failed', error instanceof Error ? error.message : String(error), { error });
    };
    let answer: unknown;
    try {
      answer = first(source as never, this.next.data as never);
    } catch (error) {
      fail(error);
      return;
    }
    if (!isThenable(answer)) {
      judge(answer);
      return;
    }
    void Promise.resolve(answer).then((late) => {
      if (late === true)
        this.ask(requestLate, () => {
          judge(late);
        });
      else judge(late);
    }, fail);
  }

  private isOpen(): boolean {
    const obstacle = this.obstacle();
    const { machine, node } = this.next;
    if (obstacle)
      this.refuse('closed', obstacleInWords(obstacle, machine, this.source?.node, node));
    return !obstacle;
  }

  private obstacle(): Obstacle | undefined {
    const { source, next } = this;
    if (!source) return 'stopped';
    if (isPaused(source)) return 'paused';
    return source.phase >= Phase.Leaving
      ? 'over'
      : whyClosed(next.machine, source.node, next.node, this);
  }
}

/** As `request`, from a promise. Errors of the step then go where an async hook's do. */
function requestLate(machine: Machine, job: Job): boolean {
  return step(machine.root, () => request(machine, job), undefined, undefined, true) !== false;
}

/**
 * Runs the checks of an edge, while the machine lives on in its state, and then makes the change.
 * It resolves after the arrival, or with the reason for a refusal, which changes nothing.
 *
 * @example
 * const outcome = await attempt(order, 'paying');
 * if (!outcome.ok) show(outcome.message);
 */
export function attempt<S extends StateId, T extends Types, K extends S, To extends StateId>(
  at: Public.Visit<S, T, K>,
  to: Target<To, NoInfer<Targets<S, T, K>>, NoInfer<T>>,
  ...data: NoInfer<DataArgs<T, To>>
): Promise<Outcome>;
/** The same for a machine, from whichever state it is in. */
export function attempt<S extends StateId, T extends Types, To extends StateId>(
  at: Runnable<S, T>,
  to: Target<To, NoInfer<S>, NoInfer<T>>,
  ...data: NoInfer<DataArgs<T, To>>
): Promise<Outcome>;
export function attempt(at: unknown, to: StateId, data?: unknown): Promise<Outcome> {
  const machine = machineAt(at);
  const asker = visitAt(at);
  const next = new Visit(machine, machine.graph.node(to), data);
  attach(machine.graph, attempting);

  return new Promise((resolve) => {
    // Resolved a moment later, so that what a hook throws during this call can still reject it.
    const made = new Attempt(next, (outcome) => void Promise.resolve(outcome).then(resolve));
    if (asker && asker.phase >= Phase.Leaving) {
      made.refuse('closed', obstacleInWords('over', machine, asker.node, next.node));
    } else if (isAsleep(machine) && !machine.graph.initial) {
      made.ask(request, () => {
        if (!isAsleep(machine)) made.start(undefined);
        else {
          begin(next); // As with `go`, the first state of a machine without `initial` is its start.
          made.settle({ ok: true });
        }
      });
    } else {
      made.ask(act, () => {
        made.start(asker);
      });
    }
  });
}
