import { overlaps, type Rect } from '../shared/geometry.js';

/** In pixels, with y pointing up. `x` and `y` are the lower left corner. */
export type Box = Rect;

export interface Body extends Box {
  vx: number;
  vy: number;
  grounded: boolean;
  /** The side on which it is pushing against a wall: -1, 1, or 0 for none. */
  wall: number;
}

export const LEVEL = { width: 960, height: 480 } as const;

/** The floor, a ledge to start on, two platforms, and a wall on each side. */
export const SOLIDS: readonly Box[] = [
  { x: 0, y: 0, width: 960, height: 40 },
  { x: 20, y: 40, width: 200, height: 70 },
  { x: 380, y: 180, width: 140, height: 16 },
  { x: 600, y: 250, width: 140, height: 16 },
  { x: -80, y: 0, width: 100, height: 2000 },
  { x: 880, y: 0, width: 180, height: 2000 },
];

export function makeBody(): Body {
  return { x: 100, y: 110, width: 24, height: 40, vx: 0, vy: 0, grounded: true, wall: 0 };
}

/** Moves a body by its velocity, one axis at a time, and stops it at what it runs into. */
export function move(body: Body, dt: number): void {
  body.x += body.vx * dt;
  const wall = SOLIDS.find((solid) => overlaps(body, solid));
  body.wall = wall ? Math.sign(body.vx) : 0;
  if (wall) body.x = body.vx > 0 ? wall.x - body.width : wall.x + wall.width;

  body.y += body.vy * dt;
  const floor = SOLIDS.find((solid) => overlaps(body, solid));
  if (floor) body.y = body.vy > 0 ? floor.y - body.height : floor.y + floor.height;
  body.grounded =
    body.vy <= 0 && SOLIDS.some((solid) => overlaps({ ...body, y: body.y - 0.01 }, solid));
  if (floor) body.vy = 0;
}
