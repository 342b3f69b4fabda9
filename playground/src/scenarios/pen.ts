import { clamp, type Point, type Pose } from '../../../examples/shared/geometry';

export type Ink =
  'text' | 'muted' | 'line' | 'edge' | 'accent' | 'danger' | 'good' | 'warn' | 'panel';

/** Draws in a world's units, with text and lines whose size is in pixels. */
export class Pen {
  constructor(
    private readonly canvas: CanvasRenderingContext2D,
    /** The size of a pixel in the world. */
    readonly pixel: number,
    private readonly style: CSSStyleDeclaration,
  ) {}

  /** A colour of the page's theme. */
  ink(name: Ink): string {
    return this.style.getPropertyValue(`--${name}`);
  }

  faded(opacity: number, draw: () => void): void {
    this.canvas.save();
    this.canvas.globalAlpha *= opacity;
    draw();
    this.canvas.restore();
  }

  box({ x, y }: Point, width: number, height: number, color: string): void {
    this.fill(color, (path) => {
      path.roundRect(x, y, width, height, 2 * this.pixel);
    });
  }

  disc({ x, y }: Point, radius: number, color: string): void {
    this.fill(color, (path) => {
      path.arc(x, y, radius, 0, 2 * Math.PI);
    });
  }

  ring({ x, y }: Point, radius: number, color: string): void {
    this.stroke(color, 1.5, (path) => {
      path.arc(x, y, radius, 0, 2 * Math.PI);
    });
  }

  cone({ x, y, heading }: Pose, range: number, halfAngle: number, color: string): void {
    this.fill(color, (path) => {
      path.moveTo(x, y);
      path.arc(x, y, range, heading - halfAngle, heading + halfAngle);
    });
  }

  dart({ x, y, heading }: Pose, size: number, color: string): void {
    const corners = [
      [0, 1],
      [2.45, 1],
      [Math.PI, 0.35],
      [-2.45, 1],
    ] as const;
    this.fill(color, (path) => {
      for (const [turn, reach] of corners)
        path.lineTo(
          x + Math.cos(heading + turn) * reach * size,
          y + Math.sin(heading + turn) * reach * size,
        );
    });
  }

  line(points: readonly Point[], color: string, width = 1.5): void {
    this.stroke(color, width, (path) => {
      for (const { x, y } of points) path.lineTo(x, y);
    });
  }

  /** A small bar of health above a point. */
  health({ x, y }: Point, share: number): void {
    const corner = { x: x - 10 * this.pixel, y: y - 16 * this.pixel };
    this.box(corner, 20 * this.pixel, 3 * this.pixel, this.ink('line'));
    this.box(corner, 20 * Math.max(share, 0) * this.pixel, 3 * this.pixel, this.ink('good'));
  }

  /** Centred, `drop` pixels below a point. */
  text(
    text: string,
    { x, y }: Point,
    { drop = 0, size = 11, color = this.ink('text') } = {},
  ): void {
    const { canvas } = this;
    canvas.save();
    canvas.translate(x, y);
    canvas.scale(this.pixel, this.pixel);
    canvas.font = `500 ${size}px ${this.style.fontFamily}`;
    canvas.textAlign = 'center';
    canvas.textBaseline = 'middle';
    canvas.fillStyle = color;
    // Kept inside the picture, and squeezed if it is wider than that.
    const { a: ratio, e: left, f: top } = canvas.getTransform();
    const room = canvas.canvas.width / ratio;
    const half = Math.min(canvas.measureText(text).width, room) / 2;
    const shift = clamp(0, half - left / ratio, room - half - left / ratio);
    const lowest = (canvas.canvas.height - top) / ratio - size / 2;
    canvas.fillText(text, shift, clamp(drop, size / 2 - top / ratio, lowest), room);
    canvas.restore();
  }

  private fill(color: string, trace: (path: Path2D) => void): void {
    const path = new Path2D();
    trace(path);
    this.canvas.fillStyle = color;
    this.canvas.fill(path);
  }

  private stroke(color: string, width: number, trace: (path: Path2D) => void): void {
    const path = new Path2D();
    trace(path);
    this.canvas.strokeStyle = color;
    this.canvas.lineWidth = width * this.pixel;
    this.canvas.stroke(path);
  }
}
