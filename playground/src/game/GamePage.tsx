// The page that a game's `connect` opens, in the place of the examples.
import { useEffect, useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { vocabularyIn } from '../chart/vocabulary';
import { EditorColumn } from '../panels/EditorColumn';
import { DownloadButton, EarlierWork } from '../panels/Header';
import { Notice, UnsavedWarning } from '../panels/Notices';
import { TracePanel } from '../panels/TracePanel';
import { EditingContext, useSheetState, type Editing } from '../work/editing';
import type { Sheet } from '../work/sheet';
import { listenForShortcuts } from '../work/shortcuts';
import { isInReach, type Game, type GameState } from './game';
import { GameDiagram } from './GameDiagram';
import type { LineStatus } from './line';
import { MachineList } from './MachineList';
import type { View } from './view';

const STATUSES: Record<LineStatus, (origin: string) => string> = {
  waiting: (origin) => `Waiting for the game at ${origin}…`,
  up: (origin) => `Watching the game at ${origin}`,
  silent: (origin) => `The link is down: the game at ${origin} does not answer.`,
  closed: () => 'The link is down: the game has closed it.',
  gone: () => "The link is down: the game's window is gone. Connect from the game again.",
  garbled: () =>
    "The game's messages cannot be read. Use the playground of its enum-fsm's version.",
};

function statusInWords(state: GameState, origin: string): string {
  const { status, chosen } = state;
  const hasLeft = status === 'up' && chosen !== null && !isInReach(state);
  return STATUSES[status](origin) + (hasLeft ? `, which has no "${chosen}" now.` : '');
}

function editingOf(sheet: Sheet): Editing {
  return {
    sheet,
    vocabulary: () => vocabularyIn(sheet.store.getState().chart),
    replace: (work) => {
      sheet.replace(work);
    },
  };
}

export function GamePage({ game }: { game: Game }): ReactNode {
  const view = useStore(game.store, (state) => state.view);
  const status = useStore(game.store, (state) => statusInWords(state, game.origin));
  const isUp = useStore(game.store, (state) => state.status === 'up');
  const sheet = view?.sheet;
  const editing = useMemo(() => sheet && editingOf(sheet), [sheet]);
  useEffect(() => {
    const shown = new AbortController();
    game.line.keepUntil(shown.signal);
    return () => {
      shown.abort();
    };
  }, [game]);

  const hasEditor = !!sheet?.original.text;
  return (
    <EditingContext value={editing}>
      <header>
        <div className="row">
          <h1>enum-fsm</h1>
          <p className="link-status" aria-label="Link" aria-live="polite" data-up={isUp}>
            {status}
          </p>
          <span className="spacer" />
          {hasEditor && <EarlierWork />}
          {hasEditor && <DownloadButton />}
          <a href="docs/playground.html" target="_blank">
            Docs
          </a>
        </div>
      </header>
      <UnsavedWarning />
      <main data-editor={hasEditor}>
        <MachineList game={game} />
        {view && (
          <Chosen key={view.sheet.name + String(hasEditor)} {...{ game, view, hasEditor }} />
        )}
      </main>
      <Notice />
    </EditingContext>
  );
}

function Chosen(props: { game: Game; view: View; hasEditor: boolean }): ReactNode {
  const { game, view, hasEditor } = props;
  const { sheet, log } = view;
  const edition = useSheetState((state) => state.edition);
  useEffect(() => {
    const shown = new AbortController();
    listenForShortcuts(sheet, undefined, shown.signal);
    return () => {
      shown.abort();
    };
  }, [sheet]);
  return (
    <>
      <GameDiagram key={edition} {...{ game, view }} />
      <div className="column below-scene">
        <TracePanel log={log} />
      </div>
      {hasEditor && <EditorColumn />}
    </>
  );
}
