import { delegate } from 'enum-fsm/delegate';
import type { Pen } from './pen';

/** Each state draws what belongs to it. A scene calls this for its actors, over its background. */
export const draw = delegate<[pen: Pen]>('draw');
