import { ReactFlowProvider } from '@xyflow/react';
import { useEffect, useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/shallow';
import { explanation } from '../answers/explanation';
import { ANY_STATE, idOf, type Path } from '../chart/path';
import { Diagram } from '../diagram/Diagram';
import { figureOfChart } from '../figure/from-chart';
import type { Figure } from '../figure/model';
import { Answer } from '../panels/Answer';
import { Toolbar } from '../panels/Toolbar';
import { activeBoxes, takenLinks } from '../run/activity';
import type { Story } from '../run/story';
import { useSheetState } from '../work/editing';
import { isInReach, type Game, type GameState } from './game';
import { pathInGame, valuesAlong, withActivity } from './naming';
import type { View } from './view';

/** A machine that is out of reach has no state that is known to be active. */
function storyOf(state: GameState, { shape, activity, log }: View): Story {
  const description = withActivity(shape, isInReach(state) ? activity : null);
  return { tick: state.tick, description, stoppedIn: undefined, log };
}

/** A state is explained by all that the game runs, since its code may add rules to a chart. */
function answerTo(
  selection: Path,
  state: GameState,
  view: View,
  drawn: Figure,
): string | undefined {
  const { description } = storyOf(state, view);
  const standstill = standstillOf(state, view);
  if (!isState(selection))
    return explanation({ figure: drawn, description, standstill }, selection);
  const path = pathInGame(view.shape, selection);
  if (!path) return standstill ?? 'The game does not have this state.';
  return explanation({ figure: view.figure, description, standstill }, path);
}

function standstillOf(state: GameState, { activity }: View): string | undefined {
  if (!isInReach(state)) return 'This machine is out of reach.';
  return activity ? undefined : 'This machine is not running.';
}

function isState(path: Path): boolean {
  return path.at(-2) === 'states' && path.at(-1) !== ANY_STATE;
}

function reportOn(selection: Path, { shape, explanation: report }: View): string | undefined {
  const state = isState(selection) && valuesAlong(shape, selection);
  return JSON.stringify(report?.state) === JSON.stringify(state) ? report?.text : undefined;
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
  const text = useStore(game.store, (it) => selection && answerTo(selection, it, view, figure));

  useEffect(() => {
    game.explain((selection && isState(selection) && valuesAlong(shape, selection)) || null);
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
      <Answer
        key={selection && idOf(selection)}
        text={text}
        report={selection && isLive ? reportOn(selection, view) : undefined}
        placeholder="Click a state to see what stands between the machine and it."
      />
    </section>
  );
}
