import { ControlButton, Controls } from '@xyflow/react';
import type { ReactNode } from 'react';
import type { View } from './useView';

export function ViewControls({ view: { mode, setMode, isLarge } }: { view: View }): ReactNode {
  const hold = (): void => {
    setMode('held');
  };
  return (
    <Controls
      showInteractive={false}
      showFitView={false}
      orientation="horizontal"
      onZoomIn={hold}
      onZoomOut={hold}
    >
      <ControlButton
        title="Keep the whole diagram in view"
        onClick={() => {
          setMode(isLarge ? 'whole' : 'follow');
        }}
      >
        Fit
      </ControlButton>
      {isLarge && (
        <ControlButton
          title="Keep the active state in view, large enough to read"
          aria-pressed={mode === 'follow'}
          onClick={() => {
            setMode(mode === 'follow' ? 'held' : 'follow');
          }}
        >
          Follow
        </ControlButton>
      )}
    </Controls>
  );
}
