import { useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '../controls/Button';
import type { Game } from './game';

const MOST_LISTED = 100;

export function MachineList({ game }: { game: Game }): ReactNode {
  const names = useStore(game.store, (state) => state.names);
  const chosen = useStore(game.store, (state) => state.chosen);
  const [sought, setSought] = useState('');
  const found = names.filter((name) => name.toLowerCase().includes(sought.trim().toLowerCase()));
  return (
    <section className="panel machines-panel" aria-label="Machines">
      <h2>
        Machines
        <input
          type="search"
          aria-label="Find a machine"
          placeholder="Find"
          value={sought}
          onChange={({ target }) => {
            setSought(target.value);
          }}
        />
      </h2>
      <div className="row">
        {found.slice(0, MOST_LISTED).map((name) => (
          <Button
            key={name}
            aria-pressed={name === chosen}
            onClick={() => {
              game.choose(name);
            }}
          >
            {name}
          </Button>
        ))}
        {!found.length && <p className="muted">None.</p>}
        {found.length > MOST_LISTED && (
          <p className="muted">And {found.length - MOST_LISTED} more. Find them by name.</p>
        )}
      </div>
    </section>
  );
}
