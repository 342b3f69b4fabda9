import type { ReactNode } from 'react';
import { Inspector } from '../inspector/Inspector';
import { TextPanel } from './TextPanel';

export function EditorColumn(): ReactNode {
  return (
    <div className="column editor-column">
      <Inspector />
      <TextPanel />
    </div>
  );
}
