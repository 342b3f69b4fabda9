// Random edits of a running chart are undone, and a twin that was never edited judges the rest.
import { activePaths } from 'enum-fsm/nest';
import { send } from 'enum-fsm/rules';
import { save } from 'enum-fsm/save';
import { expect, test, vi } from 'vitest';
import { roll } from '../../examples/shared/random';
import { addRule, addState, addSubMachine, remove, renameState } from '../src/chart/edits';
import { itemPath, machinesIn, stateNames, valueAt } from '../src/chart/path';
import { chartText } from '../src/chart/text';
import { Workspace } from '../src/work/workspace';

vi.stubGlobal('CSS', { supports: () => true });
vi.stubGlobal('location', { hash: '' });
vi.stubGlobal('addEventListener', () => undefined);
vi.stubGlobal('localStorage', { getItem: () => null, setItem() {}, removeItem() {} });

const ROUNDS = Number(process.env.ROUNDS ?? 40);
/** Few, so that regions share them, and a rename often takes one that another state has had. */
const NAMES = ['idle', 'busy', 'done', 'lost', 'Idle2'];
const EVENTS = ['tip', 'tap', 'flip', 'go'];

function designerWith(seed: number, hasTimers: boolean) {
  const dice = { seed };
  const pick = (list) => list[Math.floor(roll(dice, 0, list.length))];
  const machine = (depth: number) => {
    const names = NAMES.slice(0, 3);
    const target = () => pick([...names, 'Default']);
    const state = () => ({
      rules: [
        ...EVENTS.filter(() => pick([true, false])).map((event) => ({ event, to: target() })),
        ...(hasTimers && pick([true, false]) ? [{ after: pick([0.05, 0.1]), to: target() }] : []),
        ...(depth ? [{ when: 'heat > 5', to: target() }] : []),
      ],
      children: depth ? pick([undefined, [child(depth)], [child(depth), child(depth)]]) : undefined,
    });
    return { initial: pick(names), states: Object.fromEntries(names.map((it) => [it, state()])) };
  };
  const child = (depth: number) => ({
    ...machine(depth - 1),
    history: pick([true, 'deep', false]),
  });
  const edit = (draft) => {
    const { at, machine: own } = pick([
      machinesIn(draft)[0],
      pick(machinesIn(draft)),
      pick(machinesIn(draft)),
    ]);
    const name = pick(stateNames(own));
    const drop = () => remove(draft, { machine: at, state: name });
    const rename = () =>
      renameState(draft, at, name, pick(NAMES.filter((it) => !own.states[it])) ?? 'other');
    // At the top it holds at first, and so moves the value at which the input rests.
    const condition = () =>
      (draft.states['*'] = { rules: [{ when: hasTimers ? 'heat < 9' : 'hot', to: 'Default' }] });
    pick([
      ...[drop, drop, drop, drop, rename, rename, condition],
      () => remove(draft, { machine: at }),
      () => addState(draft, at),
      () => addSubMachine(draft, at, name),
      () => addRule(draft, at, name, name),
      () => (own.initial = name),
    ])();
  };
  return { pick, edit, chart: { version: 1, ...machine(pick([1, 1, 1, 2])) } };
}

/** Deletes the state that Default means, or one that history remembers, if the chart still has it. */
function dropRemembered(draft, machine, pick) {
  const { origin, details } = save(machine);
  const dormant = (details?.dormant ?? []).flatMap(({ state, children }) =>
    children.flatMap((child, region) =>
      child?.visit
        ? { machine: ['states', state, 'children', region], state: child.visit.state }
        : [],
    ),
  );
  const address = pick([{ machine: [], state: origin }, ...dormant]);
  if (valueAt(draft, itemPath(address))) remove(draft, address);
}

function running(chart) {
  const workspace = new Workspace('own');
  const { runner, sheet } = workspace;
  workspace.replace(sheet, { text: chartText(chart), pins: {} });
  const { machine } = runner.live.getState();
  const play = (event?: string) => {
    if (event) runner.intervene(() => send(machine, event));
    else runner.step();
  };
  return { runner, sheet, machine, play };
}

/** What it has gone through since a tick. */
function traceOf({ runner }, since: number) {
  runner.publish();
  const entries = runner.live.getState().log.filter(({ tick }) => tick > since);
  return entries.map(({ tick, path, from, to }) => [tick, ...path, from, to].join());
}

test.each([
  { when: 'at once', gap: 0 },
  { when: 'some frames later', gap: 3 },
])('after edits that are undone $when, a machine goes on as if there had been none', ({ gap }) => {
  const seen = { displaced: 0, unseen: 0, defaults: 0, recalls: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const seed = Number(process.env.SEED ?? 1) * 1000 + round;
    // Whatever a rule does while the edit stands has happened, so nothing is due in the gap.
    const { pick, edit, chart } = designerWith(seed, !gap);
    const both = [running(chart), running(chart)];
    const [edited, twin] = both;
    const play = (event?: string) => both.forEach((it) => it.play(event));
    for (let move = 0; move < 20; move++) play(pick([...EVENTS, undefined]));

    const { text } = edited.sheet.version;
    for (let count = pick([1, 1, 2, 3]); count > 0; count--) {
      edited.sheet.edit(pick([edit, edit, (draft) => dropRemembered(draft, twin.machine, pick)]));
      for (let frame = 0; frame < gap; frame++) play();
    }
    const isDisplaced = String(activePaths(edited.machine)) !== String(activePaths(twin.machine));
    const [own, other] = both.map(({ machine }) => JSON.stringify(save(machine)));
    if (own !== other) seen[isDisplaced ? 'displaced' : 'unseen']++;
    while (edited.sheet.version.text !== text) edited.sheet.undo();

    const where = `seed ${seed}`;
    if (!gap) expect(save(edited.machine), where).toEqual(save(twin.machine));
    twin.runner.publish();
    const { tick } = twin.runner.live.getState();
    play();
    for (let move = 0; move < 20; move++) {
      expect(activePaths(edited.machine), where).toEqual(activePaths(twin.machine));
      play(pick([...EVENTS, undefined]));
    }
    expect(traceOf(edited, tick), where).toEqual(traceOf(twin, tick));
    expect(edited.runner.controls.getState().playing, `${where}: an error paused it`).toBe(true);
    const words = twin.runner.live
      .getState()
      .log.filter((it) => it.tick > tick)
      .map(({ why }) => why);
    seen.recalls += Number(words.includes('back where it was last'));
    seen.defaults += Number(
      twin.runner.live.getState().log.some((it) => it.tick > tick && takesDefault(it, chart)),
    );
  }
  for (const [what, count] of Object.entries(seen))
    expect(count, what).toBeGreaterThan(ROUNDS / 12);
});

function takesDefault({ kind, path, from, event }, chart) {
  const rules = kind === 'change' && !path.length ? chart.states[from]?.rules : [];
  return (
    event !== undefined && rules?.some((rule) => rule.event === event && rule.to === 'Default')
  );
}
