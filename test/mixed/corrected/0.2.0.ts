import { CHART_STATE } from '../features/chart-growth.js';
import { reenteredIn } from '../oracles/listeners.js';
import { framesOf, isHeld, wouldQueue } from './situation.js';

const WAKING = ['go', 'reenter', 'send', 'jump', 'push', 'pop', 'unwind', 'attempt'];

/** The wrong results that 0.2.0 was the last to give. */
export const CORRECTIONS = {
  'a request is decided at the call, though a queued one will begin the life anew'(world, cut) {
    const [asleep, moved, woken] = [new Set(), new Set(), new Set()];
    return {
      request({ verb, part, visit, detail, snapshot }) {
        const { root } = part;
        if (!wouldQueue(world, part)) return;
        if (woken.has(root)) cut();
        if (visit || part.parent) return;
        if (verb === 'start' && !detail && moved.has(root)) cut();
        if (asleep.has(root) && WAKING.includes(verb)) {
          if (verb === 'go' || verb === 'reenter') woken.add(root);
          else cut();
        }
        if (verb === 'reset' || snapshot?.status === 'new') asleep.add(root);
        if (verb === 'reset' || verb === 'restore' || (verb === 'start' && detail)) moved.add(root);
      },
      idle: () => [asleep, moved, woken].forEach((roots) => roots.clear()),
    };
  },

  "a child's own change is queued behind a pause and another request"(world, cut) {
    let [isPausing, isAsked] = [false, false];
    return {
      result({ verb, part, visit }, isAccepted) {
        if (!isAccepted || !wouldQueue(world, part)) return;
        if (isAsked && visit && part.parent && ['go', 'jump', 'pop'].includes(verb)) cut();
        if (isPausing && ['go', 'reenter', 'jump'].includes(verb)) isAsked = true;
        if (verb === 'push') isPausing = true;
      },
      idle() {
        if (!world.roots.some((root) => isHeld(world, root))) isPausing = isAsked = false;
      },
    };
  },

  'one who subscribes in an exit hook does not hear that the change is pending': (world, cut) => ({
    request({ verb, part }) {
      const isExit = ({ kind }) => kind?.endsWith('exit');
      if (verb === 'subscribe' && framesOf(world, part).some(isExit)) cut();
    },
  }),

  'a subscriber is re-entered': (world, cut) => ({ line: () => reenteredIn(world) && cut() }),

  'a subscriber or tree listener makes a request as it hears of a reset'(world, cut) {
    const reset = new Set();
    return {
      request({ verb, part }) {
        const isListening = framesOf(world, part).some(({ subscription }) => subscription);
        if (reset.has(part.root) && isListening && !part.root.machine.running) cut();
        if (verb === 'reset' && !part.parent) reset.add(part);
      },
      idle: () => reset.clear(),
    };
  },

  'a rejection passes by onError and settled()': (world, cut) => ({
    rejection({ part, kind }) {
      const wasFollowed = /^(deep )?subscriber|^tree listener/.test(kind);
      if (!wasFollowed && (part.root.settings.onError || world.has('async hooks'))) cut();
    },
  }),

  'an error is unhandled before the caller of attempt can ask settled()'(world, cut) {
    const open = new Set();
    let [hasEnded, firstAnswer] = [false, undefined];
    return {
      attempt: (payload) => open.add(payload),
      outcome: (payload) => (hasEnded = open.delete(payload)),
      line(text) {
        if (text.startsWith('settled ')) firstAnswer ??= world.lines.length;
        if (text.startsWith('unhandled ') && (open.size || (hasEnded && firstAnswer)))
          cut(firstAnswer);
      },
      idle: () => ([hasEnded, firstAnswer] = [false, undefined]),
    };
  },

  "a child's settled() takes an error, which may be another region's": (world, cut) => ({
    line: (text) => /^settled \w+\/\S+ \d+ rejects/.test(text) && cut(),
  }),

  'reached() outlives the reset of a machine that has not started'(world, cut) {
    const awaited = new Set();
    return {
      request({ verb, part }) {
        if (verb === 'reached') awaited.add(part.root);
        if (verb === 'reset' && awaited.has(part) && !part.machine.running) cut();
      },
    };
  },

  'a restore enters a stack without pausing it': (world, cut) => ({
    request({ snapshot, options }) {
      if (options?.enter && JSON.stringify(snapshot).includes('"stack":[{')) cut();
    },
  }),

  'a reload changes the children of an active state'(world, cut) {
    let before;
    const regionsOf = ({ machine, chart }) =>
      world.lib.stackOf(machine).map((state) => chart?.states[state]?.children?.length ?? 0);
    return {
      request: ({ verb, part }) => verb === 'reload' && (before = regionsOf(part)),
      result: ({ verb, part }) =>
        verb === 'reload' && `${before}` !== `${regionsOf(part)}` && cut(),
    };
  },

  'a machine starts in a state that a reload has dropped'(world, cut) {
    let line;
    return {
      request: ({ verb, detail }) => verb === 'start' && !detail && (line = world.lines.length),
      result({ verb, part, detail }) {
        if (verb !== 'start' || detail || part.chart?.states[CHART_STATE]) return;
        // A hook may have sent it on already.
        const start = `listener ${part.name} undefined > ${CHART_STATE}`;
        if (part.machine.state === CHART_STATE || world.lines.includes(start, line)) cut(line);
      },
    };
  },
};
