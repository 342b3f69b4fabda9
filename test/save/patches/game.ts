// Builds and runs the program of a plan, and keeps a record of what each visit has done.
import { defineFSM } from 'enum-fsm';
import { task } from 'enum-fsm/async';
import { during } from 'enum-fsm/during';
import { childOf, nest } from 'enum-fsm/nest';
import { rules } from 'enum-fsm/rules';
import { sequence } from 'enum-fsm/sequence';
import { cooldown } from 'enum-fsm/timing';
import { flush } from '../../recorder.js';
import { LONGEST_DELAY } from './plan.js';

const PLANNED = new Error('planned');

/** The value that a machine has for the state with this id. */
export function valueOf(plan, id) {
  const index = plan.states.findIndex((state) => state.id === id);
  return plan.style === 'numbers' ? index : plan.states[index]?.name;
}

function statesOption({ style, states }) {
  if (style === 'numbers')
    return Object.fromEntries(states.map(({ name }, index) => [name, index]));
  return style === 'strings' ? undefined : states.map(({ name }) => name);
}

export class Game {
  /** By machine, the record of its visit. It is plain data, which is saved as a context would be. */
  visits = {};
  /** The async hooks and tasks that are running. */
  jobs = [];
  /** The open stays of `during`. */
  stays = [];
  /** How many of the program's functions have been called. */
  calls = 0;
  errors = [];
  /** Whether a machine may leave its state. */
  isOpen = () => true;
  #definitions = new Map();

  constructor(plan, dice) {
    Object.assign(this, { plan, dice });
    this.root = this.#define(plan).spawn();
  }

  /** Each machine that should be running, outermost first, with its plan and its state's. */
  active(plan = this.plan, parent = undefined) {
    const machine = parent ? childOf(this.root, this.#definitions.get(plan)) : this.root;
    const state = plan.states.find(({ id }) => valueOf(plan, id) === machine?.state);
    const place = { plan, machine, state, parent };
    return [place, ...(state?.regions ?? []).flatMap((region) => this.active(region, place))];
  }

  /** The jobs of a visit, or of all, that can still have an effect. */
  running(record = undefined) {
    return this.jobs.filter((job) => !job.signal.aborted && (!record || job.record === record));
  }

  /** Lets a job end. A task whose target is cooling down has to wait. */
  async finish(job, { fails = false } = {}) {
    if (job.to !== undefined && !fails && !job.machine.can(job.to)) return;
    this.jobs = this.jobs.filter((other) => other !== job);
    job.record.unfinished[job.id] = false;
    this.#count(job.record, job.id);
    if (fails) job.reject(PLANNED);
    else job.resolve();
    await flush();
  }

  #count(record, id) {
    this.calls++;
    record.effects[id] = (record.effects[id] ?? 0) + 1;
  }

  #begin(record, id, { signal, machine }, to) {
    this.calls++;
    record.unfinished[id] = true;
    return new Promise((resolve, reject) => {
      this.jobs.push({ record, id, signal, machine, to, resolve, reject });
    });
  }

  #define(plan) {
    const definition = defineFSM({
      name: plan.label,
      states: statesOption(plan),
      initial: valueOf(plan, plan.initial),
      onError: (error) => void (error === PLANNED || this.errors.push(error)),
    });
    this.#definitions.set(plan, definition);
    for (const state of plan.states) {
      const value = valueOf(plan, state.id);
      const site = { definition, plan, value, record: () => this.visits[plan.id] };
      definition.on(value, {
        enter: () => {
          this.calls++;
          this.visits[plan.id] = {
            state: state.id,
            effects: {},
            unfinished: {},
            drawn: {},
            dueAt: {},
          };
        },
        exit: () => {
          this.calls++;
          this.visits[plan.id] = undefined;
        },
      });
      if (state.tasksFirst) for (const part of state.tasks) this.#addTask(site, part);
      for (const part of state.hooks) this.#addHook(site, part);
      if (!state.tasksFirst) for (const part of state.tasks) this.#addTask(site, part);
      for (const part of state.timers) this.#addTimer(site, part);
      for (const part of state.sequences) this.#addSequence(site, part);
      for (const part of state.regions)
        nest(definition, value, this.#define(part), { history: part.history });
      if (state.cooldown) cooldown(definition, value, state.cooldown);
    }
    return definition;
  }

  #addHook({ definition, value, record }, { id, kind }) {
    if (kind === 'sync') definition.on(value, { enter: () => this.#count(record(), id) });
    else if (kind === 'async')
      definition.on(value, { enter: (visit) => this.#begin(record(), id, visit) });
    else {
      during(definition, value, () => {
        const stay = { record: record(), id };
        this.calls++;
        this.stays.push(stay);
        return () => void (this.stays = this.stays.filter((other) => other !== stay));
      });
    }
  }

  #addTask({ definition, plan, value, record }, { id, to }) {
    const done = valueOf(plan, to);
    task(definition, value, (scope) => this.#begin(record(), id, scope, done), { done });
  }

  #addTimer({ definition, plan, value, record }, { id, label, to, delay }) {
    const draw = () => {
      this.#count(record(), `${id} draw`);
      return (record().drawn[id] = 1 + Math.floor(this.dice.next() * LONGEST_DELAY));
    };
    const noteDue = ({ time }) => void (record().dueAt[id] ??= time);
    const fire = (visit) => (noteDue(visit), this.#count(record(), id));
    const guard = (visit) => (noteDue(visit), this.isOpen(plan));
    const length = delay === 'drawn' ? draw : delay;
    if (to) rules(definition).after(value, length, valueOf(plan, to), { label, if: guard });
    else rules(definition).after(value, length, fire, { label });
  }

  #addSequence({ definition, plan, value, record }, { id, waits, to }) {
    const steps = sequence(definition, value).do(() => this.#count(record(), `${id} step 0`));
    waits.forEach((wait, index) => {
      steps.wait(wait).do(() => this.#count(record(), `${id} step ${index + 1}`));
    });
    if (!to) return;
    // A `go` that waited for a cooldown would be past the reach of `isOpen`.
    const target = valueOf(plan, to);
    steps.until(({ machine }) => this.isOpen(plan) && machine.can(target)).go(target);
  }
}
