import { walkTo, type Point, type Pose } from '../shared/geometry.js';

export interface Patrol {
  mode: 'once' | 'loop' | 'back and forth';
  route: Point[];
  /** How many waypoints have been reached. */
  reached: number;
}

export function isComplete({ mode, route, reached }: Patrol): boolean {
  return mode === 'once' && reached >= route.length;
}

export function nextWaypoint({ mode, route, reached }: Patrol): Point | undefined {
  if (mode === 'once') return route[reached];
  if (mode === 'loop') return route[reached % route.length];
  const thereAndBack = [...route, ...route.slice(1, -1).reverse()];
  return thereAndBack[reached % thereAndBack.length];
}

export function walkRoute(walker: Pose, patrol: Patrol, length: number): void {
  const waypoint = nextWaypoint(patrol);
  if (waypoint && walkTo(walker, waypoint, length)) patrol.reached++;
}
