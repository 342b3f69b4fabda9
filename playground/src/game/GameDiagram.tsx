import { ReactFlowProvider } from '@xyflow/react';
import { useEffect, useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/shallow';
import { explanation, type Witness } from '../answers/explanation';
import { addressOf, type Path } from '../chart/path';
import { Diagram } from '../diagram/Diagram';
import { figureOfChart } from '../figure/from-chart';
import { Explanation } from '../panels/DiagramPanel';
import { Toolbar } from '../panels/Toolbar';
import { activeBoxes, takenLinks } from '../run/activity';
import type { Story } from '../run/story';
import { useSheetState } from '../work/editing';
import { isInReach, type Game, type GameState } from './game';
import { valuesAlong, withActivity } from './naming';
import type { View } from './view';

/** A machine that is out of reach has no state that is known to be active. */
function storyOf(state: GameState, { shape, activity, log }: View): Story {
  const description = withActivity(shape, isInReach(state) ? activity : null);
  return { tick: state.tick, description, stoppedIn: undefined, log };
}

/** The game's inputs stay in the game, so no condition can be read here. */
function witnessOf(view: View, isLive: boolean): Witness {
  const waysTo = (path: Path): string => {
    const state = valuesAlong(view.shape, path);
    if (!isLive) return 'This machine is out of reach.';
    if (!state) return 'The game does not have this state.';
    const isAnswered = JSON.stringify(view.explanation?.state) === JSON.stringify(state);
    return (isAnswered ? view.explanation?.text : undefined) ?? 'Asking the game…';
  };
  return { waysTo, read: () => [] };
}

export function GameDiagram({ game, view }: { game: Game; view: View }): ReactNode {
  const { sheet, shape } = view;
  const chart = useSheetState((state) => state.chart);
  const selection = useSheetState((state) => state.selection);
  const drawn = useMemo(() => chart && figureOfChart(chart), [chart]);
  const figure = drawn ?? view.figure;
  const isLive = useStore(game.store, isInReach);
  const active = useStore(
    game.store,
    useShallow((it) => activeBoxes(figure, storyOf(it, view))),
  );
  const taken = useStore(
    game.store,
    useShallow((it) => takenLinks(figure, storyOf(it, view))),
  );
  const text = useStore(
    game.store,
    (it) =>
      selection &&
      explanation({ ...storyOf(it, view), figure }, selection, witnessOf(view, isLive)),
  );

  useEffect(() => {
    const isState = selection && addressOf(selection).rule === undefined;
    game.explain((isState && valuesAlong(shape, selection)) || null);
  }, [game, shape, selection]);

  const isFlashing = taken.length > 0;
  useEffect(() => {
    const timer = isFlashing ? setInterval(game.passTime, 100) : undefined;
    return () => {
      clearInterval(timer);
    };
  }, [game, isFlashing]);

  return (
    <section className="panel diagram-panel" aria-label="Diagram">
      <Toolbar>{null}</Toolbar>
      <ReactFlowProvider>
        <Diagram {...{ figure, sheet, active, taken }} />
      </ReactFlowProvider>
      <Explanation
        text={text}
        placeholder="Click a state to see what stands between the machine and it."
      />
    </section>
  );
}
