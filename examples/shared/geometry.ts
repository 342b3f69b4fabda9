export interface Point {
  x: number;
  y: number;
}

/** A point that faces a way, in radians. */
export interface Pose extends Point {
  heading: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** How far a pose has to turn to face a point, from -π to π. */
export function bearing(pose: Pose, point: Point): number {
  const angle = Math.atan2(point.y - pose.y, point.x - pose.x) - pose.heading;
  return Math.atan2(Math.sin(angle), Math.cos(angle));
}

export function turnTowards(pose: Pose, point: Point, mostRadians: number): void {
  pose.heading += clamp(bearing(pose, point), -mostRadians, mostRadians);
}

export function advance(pose: Pose, length: number): void {
  pose.x += Math.cos(pose.heading) * length;
  pose.y += Math.sin(pose.heading) * length;
}

/** Goes straight for a point, and says whether it has been reached. */
export function walkTo(pose: Pose, point: Point, length: number): boolean {
  const left = distance(pose, point);
  if (left > 1e-6) turnTowards(pose, point, Math.PI);
  advance(pose, Math.min(length, left));
  return left <= length;
}
