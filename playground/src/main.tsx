import '@xyflow/react/dist/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { dismissIfElsewhere } from './browser/notices';
import { Game } from './game/game';
import { GamePage } from './game/GamePage';
import { gameOriginIn } from './game/line';
import { isScenarioId } from './scenarios';
import './styles/theme.css';
import './styles/page.css';
import './styles/scene.css';
import './styles/diagram.css';
import './styles/answer.css';
import './styles/editor.css';
import './styles/game.css';
import { WorkspaceContext } from './work/context';
import { workspaceOf } from './work/workspace';

const container = document.getElementById('root');
if (!container) throw new Error('The page has no element with the id "root".');
const root = createRoot(container);

/** The address names the scenario or the game, so that a reload or a link opens the same one. */
function show(): void {
  dismissIfElsewhere();
  const origin = gameOriginIn(location.hash);
  if (origin) {
    root.render(<GamePage key={origin} game={new Game(origin)} />);
    return;
  }
  const id = location.hash.slice(1);
  root.render(
    <WorkspaceContext value={workspaceOf(isScenarioId(id) ? id : 'player')}>
      <App />
    </WorkspaceContext>,
  );
}

addEventListener('hashchange', show);
show();
