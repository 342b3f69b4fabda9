// The core and its rules as the manual describes them, with no thought for speed or size.

export class Model {
  hooks = [];
  rules = [];
  listeners = [];
  disabled = new Set();
  status = 'new';
  queue = [];
  errors = [];
  waiters = [];
  /** The async exits that a stop has begun or cut short. */
  cutShort = [];
  inStep = false;
  dt = 0;

  constructor({ initial, onError }) {
    Object.assign(this, { state: initial, origin: [initial], onError });
  }

  on(states, hooks) {
    for (const [moment, hook] of Object.entries(hooks)) {
      for (const state of states) this.hooks.push({ state, moment, hook });
    }
  }
  off(state) {
    this.hooks = this.hooks.filter((binding) => binding.state !== state);
  }
  allow(edges) {
    this.edges = edges;
  }
  disable(state) {
    this.disabled.add(state);
  }
  enable(state) {
    this.disabled.delete(state);
  }
  onChange(listener) {
    this.listeners.push(listener);
  }
  when(from, guard, to) {
    this.rules.push({ kind: 'when', from, to, if: guard });
  }
  after(from, delay, to, options) {
    this.rules.push({ kind: 'after', from, delay, to, ...options });
  }
  onEvent(from, name, to, options) {
    this.rules.push({ kind: 'event', from, name, to, ...options });
  }

  get running() {
    return this.status === 'running';
  }
  get time() {
    return this.stay?.time ?? 0;
  }
  get pending() {
    return this.exiting?.next.state;
  }

  can(to) {
    const from = this.pending ?? this.state;
    return this.status !== 'stopped' && to !== from && this.isOpen(from, to);
  }
  start(...where) {
    const origin = where[0] === undefined ? this.origin : where;
    this.request(() => this.running || this.begin(origin));
  }
  stop() {
    const job = () => {
      if (this.running) this.change(undefined);
      this.status = 'stopped';
    };
    this.request(Object.assign(job, { isStop: true }));
  }
  go(to, data) {
    if (this.canJudgeNow()) return to !== this.state && this.moveSoon(to, data);
    return this.wakeAndRequest(() => to !== this.state && this.move(to, data));
  }
  reenter(to, data) {
    if (this.canJudgeNow()) return this.moveSoon(to, data, true);
    return this.wakeAndRequest(() => this.move(to, data));
  }
  canJudgeNow() {
    const { inStep, queue, running, stay } = this;
    return inStep && !queue.length && running && !stay.ended && !stay.leaving;
  }
  moveSoon(to, data, reenters) {
    const { stay } = this;
    if (!this.isOpen(this.state, to)) return false;
    stay.leaving = true;
    return this.request(() =>
      stay.ended
        ? (reenters || to !== this.state) && this.move(to, data)
        : this.change(this.newStay(to, data)),
    );
  }
  send(at, name, payload) {
    if (at.ended || at.leaving) return false;
    at.hasSent = true;
    return this.wakeAndRequest(() => this.running && this.offer(name, payload));
  }
  update(dt) {
    if (this.inStep) throw Object.assign(new Error(), { code: 'nested-update' });
    this.outerCall(() => {
      this.wake();
      if (this.running && !this.exiting) this.tick(dt);
    });
  }
  settled() {
    return new Promise((resolve, reject) => {
      this.waiters.push({ resolve, reject });
      if (!this.inStep) this.outerCall(() => {});
    });
  }

  // Steps

  outerCall(step, hasCaller = true) {
    this.inStep = true;
    const result = step();
    const unhandled = [];
    for (this.drain(); this.errors.length; this.drain()) {
      const error = this.errors.shift();
      try {
        if (this.onError) this.onError(error, this);
        else unhandled.push(error);
      } catch (escaped) {
        unhandled.push(escaped);
      }
    }
    this.inStep = false;

    const error = unhandled.length > 1 ? new AggregateError(unhandled) : unhandled[0];
    if (error && !hasCaller && this.waiters.length) {
      for (const { reject } of this.waiters.splice(0)) reject(error);
      return result;
    }
    const isBusy =
      this.exiting ||
      (this.running
        ? this.stay.enters + this.stay.callbacks > 0
        : this.cutShort.some(({ exits }) => exits));
    if (!isBusy) for (const { resolve } of this.waiters.splice(0)) resolve();
    if (error) throw error;
    return result;
  }
  drain() {
    while (this.queue.length) {
      if (this.exiting) {
        if (!this.queue.some((job) => job.isStop)) return;
        while (!this.queue[0].isStop) this.queue.shift();
        this.exiting.departure.end();
        this.cutShort.push(this.exiting.departure);
        this.exiting = undefined;
      }
      this.queue.shift()();
    }
  }
  request(job, prelude = () => {}) {
    const queue = () => (this.queue.push(job), true);
    return this.inStep
      ? queue()
      : this.outerCall(() => (prelude(), this.exiting ? queue() : job()));
  }
  wakeAndRequest(job) {
    return this.request(job, () => this.wake());
  }
  wake() {
    if (this.status !== 'new') return;
    this.begin(this.origin);
    this.drain();
  }
  attempt(callback, ...args) {
    try {
      return callback(...args);
    } catch (error) {
      this.errors.push(error);
      return undefined;
    }
  }
  runAsync(counter, hook, scope, ...args) {
    const result = this.attempt(hook, scope, ...args);
    if (!(result instanceof Promise)) return false;
    scope[counter]++;
    const conclude = () => {
      scope[counter]--;
      if (this.exiting?.departure !== scope || scope.exits) return;
      const { next, queued } = this.exiting;
      const later = this.queue.splice(queued);
      this.exiting = undefined;
      scope.end();
      this.arrive(next);
      for (const job of later) {
        this.drain();
        this.queue.push(job);
      }
    };
    result.then(
      () => this.outerCall(conclude, false),
      (error) => {
        if (!(error.name === 'AbortError' && scope.ended)) this.errors.push(error);
        this.outerCall(conclude, false);
      },
    );
    return true;
  }

  // Changes

  newStay(state, data) {
    const controller = new AbortController();
    const machine = this; // eslint-disable-line @typescript-eslint/no-this-alias -- For the getters.
    const stay = {
      ...{ state, data, time: 0, carry: 0, enters: 0, exits: 0, callbacks: 0, refused: 0 },
      ...{ fired: new Set(), delays: new Map(), signal: controller.signal },
      get dt() {
        return machine.dt;
      },
      get entering() {
        return stay.enters > 0;
      },
      end: () => ((stay.ended = true), controller.abort()),
      go: (to, payload) => {
        if (stay.ended || stay.leaving || to === state || !this.isOpen(state, to)) return false;
        stay.leaving = true;
        return this.request(() => (stay.ended || this.change(this.newStay(to, payload)), true));
      },
    };
    return stay;
  }
  isOpen(from, to) {
    if (this.disabled.has(to)) return false;
    return (
      !this.edges || (from === to ? this.edges[from].length > 0 : this.edges[from].includes(to))
    );
  }
  hooksOf(state, moment) {
    return this.hooks
      .filter((it) => it.state === state && it.moment === moment)
      .map(({ hook }) => hook);
  }
  begin(origin) {
    this.origin = origin;
    this.cutShort = [];
    this.arrive(this.newStay(...origin));
  }
  move(to, data) {
    if (!this.running || !this.isOpen(this.state, to)) return false;
    this.change(this.newStay(to, data));
    return true;
  }
  change(next) {
    const { stay } = this;
    if (!stay.ended) {
      stay.end();
      const departure = Object.assign(this.newStay(stay.state, stay.data), {
        time: stay.time,
        to: next?.state,
        leaving: true,
      });
      for (const hook of this.hooksOf(stay.state, 'exit')) this.runAsync('exits', hook, departure);
      if (next && departure.exits) {
        this.exiting = { departure, next, queued: this.queue.length };
        return;
      }
      if (departure.exits) {
        this.arrive(undefined);
        this.cutShort.push(departure);
        departure.end();
        return;
      }
      departure.end();
    }
    this.arrive(next);
  }
  arrive(next) {
    const from = this.running ? this.state : undefined;
    this.status = next ? 'running' : 'stopped';
    if (next) {
      Object.assign(this, {
        stay: Object.assign(next, { from }),
        state: next.state,
        previous: from,
      });
      for (const hook of this.hooksOf(next.state, 'enter')) this.runAsync('enters', hook, next);
      for (const rule of this.rulesOf('after'))
        next.delays.set(
          rule,
          typeof rule.delay === 'number'
            ? rule.delay
            : (this.attempt(rule.delay, next) ?? Infinity),
        );
    }
    for (const listener of [...this.listeners]) this.attempt(listener, next?.state, from);
  }

  // Rules

  isWildcard({ from }) {
    return from === '*' || !!from.except;
  }
  rulesOf(kind, wildcards) {
    const covers = ({ from }) =>
      from === '*' || (from.except ? !from.except.includes(this.state) : from.includes(this.state));
    return this.rules.filter(
      (rule) =>
        rule.kind === kind &&
        covers(rule) &&
        (wildcards === undefined || this.isWildcard(rule) === wildcards),
    );
  }
  holds(rule, payload) {
    return !rule.if || !!this.attempt(rule.if, this.stay, payload);
  }
  accepts(rule, payload) {
    if (typeof rule.to === 'function') return this.holds(rule, payload);
    const reenters =
      rule.reenter ?? (Array.isArray(rule.from) && rule.from.every((state) => state === rule.to));
    return (
      (rule.to !== this.state || reenters) &&
      this.isOpen(this.state, rule.to) &&
      this.holds(rule, payload)
    );
  }
  tick(dt) {
    this.dt = dt;
    this.poll();
    if (this.exiting) return;
    const { stay } = this;
    stay.time += dt;
    for (const hook of this.hooksOf(stay.state, 'update')) {
      if (!stay.leaving && this.runAsync('refused', hook, stay))
        this.errors.push({ code: 'invalid-hook' });
    }
    this.runTimers();
  }
  poll() {
    const { stay } = this;
    let silenced = false;
    for (const rule of [...this.rulesOf('when', true), ...this.rulesOf('when', false)]) {
      const isWildcard = this.isWildcard(rule);
      if (stay.leaving || stay.ended || (isWildcard && silenced)) continue;
      if (rule.to === stay.state) silenced = isWildcard ? this.holds(rule) : silenced;
      else if (this.isOpen(stay.state, rule.to) && this.holds(rule))
        this.change(this.newStay(rule.to));
    }
  }
  runTimers(stay = this.stay, first = 0) {
    const timers = [...stay.delays].sort((a, b) => a[1] - b[1] || 0);
    for (const [index, [rule, delay]] of [...timers.entries()].slice(first)) {
      const late = stay.time + (stay.carry < delay ? stay.carry : 0) - delay;
      if (stay.leaving || stay.ended || late < 0 || stay.fired.has(rule) || !this.accepts(rule))
        continue;
      if (typeof rule.to === 'function') {
        stay.fired.add(rule);
        stay.hasSent = false;
        this.runAsync('callbacks', rule.to, stay);
        if (stay.hasSent) return void this.queue.push(() => this.runTimers(stay, index + 1));
      } else {
        this.change(Object.assign(this.newStay(rule.to), { carry: late < this.dt ? late : 0 }));
      }
    }
  }
  offer(name, payload) {
    const rules = [...this.rulesOf('event', false), ...this.rulesOf('event', true)];
    const rule = rules.find((it) => it.name === name && this.accepts(it, payload));
    if (typeof rule?.to === 'function') this.runAsync('callbacks', rule.to, this.stay, payload);
    else if (rule) this.change(this.newStay(rule.to, payload));
    return !!rule;
  }
}
