import { BUFFERED_EVENT, LONGEST_BUFFER } from '../features/buffers.js';
import {
  framesOf,
  isAside,
  isExit,
  isHeld,
  isTicking,
  scriptsOf,
  wouldQueue,
} from './situation.js';

function isPaused(world, { part, visit }) {
  return isAside(world, part) || part.machine.state !== visit.state;
}

/** Follows which visits have had their own `go` or `pop` accepted. */
function followLeavers() {
  const leavers = new WeakSet();
  const result = ({ verb, visit }, isAccepted) => {
    if (visit && isAccepted && (verb === 'go' || verb === 'pop')) leavers.add(visit);
  };
  return { result, isLeaving: (visit) => leavers.has(visit) && !visit.signal.aborted };
}

/** The wrong results that 0.1.0 was the last to give. */
export const CORRECTIONS = {
  'a queued event outlives its sender or the child that it was sent to'(world, cut) {
    let queued = [];
    const isGone = ({ part, visit }) => visit?.signal.aborted || isAside(world, part);
    return {
      request(request) {
        const { verb, part, visit } = request;
        if (verb === 'send' && wouldQueue(world, part) && !visit?.signal.aborted)
          queued.push({ ...request, line: world.lines.length });
      },
      line(text) {
        // An event whose payload a callback has seen was not lost.
        queued = queued.filter(({ payload }) => !text.includes(JSON.stringify(payload)));
        for (const send of queued) send.mayBeLost ||= isGone(send);
      },
      idle() {
        for (const { mayBeLost, line } of queued) if (mayBeLost) cut(line);
        queued = queued.filter(({ part }) => isHeld(world, part));
      },
      end() {
        for (const { line } of queued) cut(line);
      },
    };
  },

  'a visit sends after its own go or pop was accepted'(world, cut) {
    const { result, isLeaving } = followLeavers();
    return { result, request: ({ verb, visit }) => verb === 'send' && isLeaving(visit) && cut() };
  },

  "a timer's callback sends an event, which comes before the next timer": (world, cut) => ({
    request({ verb, part, visit }) {
      const isTimer = ({ kind }) => kind?.endsWith('timer callback');
      if (verb === 'send' && visit && framesOf(world, part).some(isTimer)) cut();
    },
  }),

  'an inactive or paused child is sent an event during a step': (world, cut) => ({
    request({ verb, part, visit }) {
      if (verb !== 'send' || visit?.signal.aborted) return;
      if (wouldQueue(world, part) && isAside(world, part)) cut();
    },
  }),

  "a visit's push or pop is judged at once, and wins over what follows"(world, cut) {
    const { result, isLeaving } = followLeavers();
    let requests = [];
    // Alone in the queue, outside a tick and sure to be accepted, it has the same result as before.
    const isPlain = (request) => {
      const { verb, part, detail } = request;
      const stack = world.lib.stackOf(part.machine);
      const isOpen =
        verb === 'pop' ? stack.length > 1 : part.machine.can(detail) && !stack.includes(detail);
      return (
        isOpen &&
        !isTicking(world, part) &&
        !isHeld(world, part) &&
        !isPaused(world, request) &&
        !part.children.some(({ hasExits }) => hasExits) &&
        !framesOf(world, part).some(({ kind }) => kind?.endsWith('guard') || kind === 'resume')
      );
    };
    return {
      result,
      request(request) {
        const { verb, part, visit } = request;
        const isOwn = (verb === 'push' || verb === 'pop') && visit && !visit.signal.aborted;
        if (isOwn && (isLeaving(visit) || (verb === 'push' && isPaused(world, request)))) cut();
        if (!wouldQueue(world, part)) return;
        if (isOwn && !isPlain(request)) cut();
        requests.push({ root: part.root, isOwn, line: world.lines.length });
        const rivals = requests.filter(({ root }) => root === part.root);
        if (rivals.length > 1) for (const rival of rivals) if (rival.isOwn) cut(rival.line);
      },
      idle() {
        requests = requests.filter(({ root }) => isHeld(world, root));
      },
    };
  },

  'a second request waits for the same paused child'(world, cut) {
    const asked = new Map();
    const isWaiting = (part) => part.machine?.running && isAside(world, part);
    return {
      request({ verb, part, visit }) {
        if (part.parent && !visit && (verb === 'go' || verb === 'reenter'))
          asked.set(part, [...(asked.get(part) ?? []), world.lines.length]);
      },
      line() {
        for (const [part, lines] of asked) if (lines.length > 1 && isWaiting(part)) cut(lines[1]);
      },
      idle() {
        for (const part of asked.keys())
          if (!isWaiting(part) && !isHeld(world, part)) asked.delete(part);
      },
    };
  },

  "a child's async exit interrupts a tick": (world, cut) => ({
    script(script) {
      const { part, scope } = script;
      const isChangeOfChild = part.parent && (scope.to !== undefined || part.parent.parent);
      if (isExit(script) && isChangeOfChild && isTicking(world, part)) cut();
    },
  }),

  'a buffered event ages during an async exit'(world, cut) {
    const timeLeft = new Map();
    return {
      result({ verb, part, detail }) {
        if (!world.has('buffers')) return;
        if (verb === 'send' && detail === BUFFERED_EVENT) timeLeft.set(part.root, LONGEST_BUFFER);
        if (verb !== 'update' || !(timeLeft.get(part) >= 0)) return;
        if (isHeld(world, part)) cut();
        else if (!world.frames.length) timeLeft.set(part, timeLeft.get(part) - Math.max(detail, 0));
      },
    };
  },

  "a child's settled() is asked while the rest of its tree may be busy": (world, cut) => ({
    request({ verb, part }) {
      if (verb !== 'settled' || !part.parent) return;
      const isOutside = (script) => !script.part.name.startsWith(part.name);
      if (wouldQueue(world, part) || scriptsOf(world, part).some(isOutside)) cut();
    },
  }),

  'an update hook waits in a machine that may have no extras': (world, cut) => ({
    script({ part, kind }) {
      if (kind === 'waiting update' && !part.parent && !world.has('rules')) cut();
    },
  }),

  'a chart is reloaded while a state is being entered': (world, cut) => ({
    request({ verb, part }) {
      const isEntering = (frame) => frame.part === part && frame.kind?.endsWith('enter');
      if (verb === 'reload' && world.frames.some(isEntering)) cut();
    },
  }),
};
