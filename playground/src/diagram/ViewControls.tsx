import { useReactFlow } from '@xyflow/react';
import type { ReactNode } from 'react';
import { ancestorsOf, pathOf } from '../chart/path';
import { Button } from '../controls/Button';
import type { View } from './useView';

/** A strip of its own below the diagram, so that it covers nothing. */
export function ViewControls({ view }: { view: View }): ReactNode {
  const { mode, setMode, isLarge, followed } = view;
  const { zoomIn, zoomOut } = useReactFlow();
  const zoomWith = (zoom: () => unknown) => (): void => {
    setMode('held');
    zoom();
  };
  return (
    <div
      className="view-controls"
      role="group"
      aria-label="View"
      // A click takes no focus, so that Space still pauses and Delete still deletes.
      onMouseDown={(event) => {
        event.preventDefault();
      }}
    >
      <Button aria-label="Zoom in" title="Zoom in" onClick={zoomWith(zoomIn)}>
        +
      </Button>
      <Button aria-label="Zoom out" title="Zoom out" onClick={zoomWith(zoomOut)}>
        −
      </Button>
      <Button
        title="Keep the whole diagram in view"
        onClick={() => {
          setMode(isLarge ? 'whole' : 'follow');
        }}
      >
        Fit
      </Button>
      {isLarge && (
        <>
          <Button
            title="Keep the active state in view, large enough to read"
            aria-pressed={mode === 'follow'}
            onClick={() => {
              setMode(mode === 'follow' ? 'held' : 'follow');
            }}
          >
            Follow
          </Button>
          {/* A parent can be too large for its name to be in view with the active state. */}
          <span className="muted">{ancestorsOf(pathOf(followed)).join(' › ')}</span>
        </>
      )}
    </div>
  );
}
