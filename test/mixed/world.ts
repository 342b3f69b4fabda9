import { makeDice } from '../model/dice.js';

export const STATES = ['a', 'b', 'c', 'd'];

/** Dice for one purpose. The seed is scrambled, as neighbouring seeds would begin alike. */
export function diceFor(seed, purpose) {
  let hash = 0;
  for (const letter of `${purpose} ${seed}.`) {
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return makeDice({ seed: hash >>> 0 });
}

/** An error by its code or its planned message, since the library's wording may change. */
export function nameError(error) {
  if (error instanceof AggregateError) return `[${error.errors.map(nameError).join(', ')}]`;
  if (error.name === 'AbortError') return error.name;
  if (error.name === 'FSMError') return error.code;
  return error.isPlanned ? error.message : `UNPLANNED ${error.stack}`;
}

export const show = (value) => JSON.stringify(value) ?? '-';

/**
 * All that a running program keeps outside the library, and so across a restore. A _part_ is one
 * machine of a tree: `{ name, fsm, machine, parent, root, children }`.
 */
export class World {
  lines = [];
  /** What promises reported during this call. Sorted, so that the order of microtasks is free. */
  lateLines = [];
  parts = [];
  /** The latest visits that callbacks were given, each `{ part, visit }`. */
  handles = [];
  /** The callbacks and requests that are under way, outermost first. */
  frames = [];
  /** The async hooks that have yet to finish, each `{ part, kind, scope }`. */
  scripts = new Set();
  /** Promises for the driver to settle. */
  gates = [];
  /** Changes to the descriptions so far, which a fresh definition needs too. */
  edits = [];
  /** Those who follow the run, with any of the methods that `tell` names. */
  watchers = [];
  /** How many more moves the callbacks may make during this call of the driver. */
  fuel = 0;
  serial = 0;
  isMuted = false;
  /** While it is set, it answers in place of every probe, and is given the probe's kind. */
  standIn = undefined;

  constructor(lib, seed, features, options) {
    Object.assign(this, { lib, seed, features, options, dice: diceFor(seed, 'run') });
    this.rewording = features.filter(({ reword }) => reword);
  }

  get roots() {
    return this.parts.filter((part) => !part.parent);
  }

  partNamed(name) {
    return this.parts.find((part) => part.name === name);
  }

  has(name) {
    return this.features.some((feature) => feature.name === name);
  }

  tell(news, ...facts) {
    for (const watcher of this.watchers) watcher[news]?.(...facts);
  }

  log(text) {
    if (this.isMuted) return;
    const line = this.rewording.reduce((words, { reword }) => reword(this, words), text);
    this.tell('line', line);
    this.lines.push(line);
  }

  /** A root's snapshot, as text. */
  save({ machine }) {
    return JSON.stringify(this.lib.save(machine, { rerun: true }));
  }

  /** Data that is never the same twice, so that the log shows where it went. */
  payload() {
    return { id: ++this.serial };
  }

  mistake() {
    return Object.assign(new Error(`planned ${++this.serial}`), { isPlanned: true });
  }

  /** Now and then, what an async callback of this kind returns when it fails. */
  mayReject(part, kind, odds) {
    if (this.isMuted || !this.has('rejections') || !this.dice.chance(odds)) return undefined;
    const error = this.mistake();
    this.tell('rejection', { part, kind, error });
    this.log(`${kind} ${part.name} rejects ${error.message}`);
    return Promise.reject(error);
  }

  within(frame, action) {
    this.frames.push(frame);
    try {
      return action();
    } finally {
      this.frames.pop();
    }
  }

  /** A callback that logs what it sees, and then gives `answer`'s result. */
  probe(part, kind, answer = () => undefined) {
    return (scope, payload) => {
      if (this.standIn) return this.standIn(kind);
      const { state, from, to, time, dt, data, entering } = scope;
      const isDeparture = kind.endsWith('exit');
      const seen = isDeparture ? { to, time, data } : { from, time, dt, data, entering, payload };
      part.machine = scope.machine;
      if (!isDeparture && kind !== 'feedback' && this.handles.at(-1)?.visit !== scope)
        this.handles = [...this.handles.slice(-5), { part, visit: scope }];
      return this.within({ part, kind }, () => {
        this.log(`${kind} ${part.name}:${state} ${show(seen)}`);
        return answer(scope, payload);
      });
    };
  }

  /** A probe that may also make a move, or throw. */
  hook(part, kind, answer = () => undefined) {
    return this.probe(part, kind, (scope, payload) => {
      this.meddle(part, kind.endsWith('exit') ? undefined : scope);
      return answer(scope, payload);
    });
  }

  meddle(part, visit, odds = 0.06) {
    if (this.isMuted) return;
    if (this.fuel > 0 && this.dice.chance(odds)) {
      this.fuel--;
      this.move(this.dice.chance(0.7) ? { part, visit } : this.anyTarget());
    }
    for (const feature of this.features) feature.meddle?.(this);
  }

  /** A root, any machine that has been seen, or a visit, which may have ended. */
  anyTarget() {
    const { chance, pick } = this.dice;
    if (this.handles.length && chance(0.25)) return pick(this.handles);
    return { part: pick(chance(0.6) ? this.roots : this.parts.filter((part) => part.machine)) };
  }

  /** Makes one of the features' moves, on a part's machine or through a visit. */
  move({ part, visit }) {
    const { chance, pick } = this.dice;
    const move = pick(this.features.flatMap((feature) => feature.moves ?? []));
    const actor = chance(0.7) ? visit : undefined;
    move(this, { part, visit: actor, at: actor ?? part.machine, state: pick(STATES) });
  }

  /** Calls the library, and logs the outcome. A request is `{ verb, part, visit?, detail? }`. */
  call(request, action) {
    const { verb, part, visit, detail = '' } = request;
    const title = `${verb}(${part.name}${visit ? `:${visit.state}` : ''}) ${detail}`.trim();
    const place = this.frames.length ? 'inner' : 'outer';
    this.tell('request', request);
    this.log(`${place} ${title}`);
    let result;
    try {
      result = this.within(request, action);
      this.log(`${place} ${title} gives ${show(result)}`);
    } catch (error) {
      this.log(`${place} ${title} throws ${nameError(error)}`);
    }
    this.tell('result', request, result);
  }

  /** Changes a part's description now, and that of every later copy. */
  edit(request, change) {
    const edit = (world) => void change(world.partNamed(request.part.name), world);
    this.edits.push(edit);
    this.call(request, () => edit(this));
  }

  /** Runs `rest` once `promise` has resolved, and counts as an async hook until then. */
  async script(part, kind, scope, promise, rest) {
    const script = { part, kind, scope };
    this.scripts.add(script);
    try {
      await promise;
      this.log(`resumed ${kind} ${part.name}:${scope.state} aborted=${scope.signal.aborted}`);
      rest?.();
    } finally {
      this.scripts.delete(script);
    }
  }

  /** Those that `settled()` waits for, which include the exits that a stop has cut short. */
  awaitedScripts() {
    const isShuttingDown = ({ part, kind }) => kind.endsWith('exit') && !part.root.machine.running;
    return [...this.scripts].filter((it) => !it.scope.signal.aborted || isShuttingDown(it));
  }
}
