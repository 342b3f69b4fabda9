import { useEffect, useRef, type MouseEvent, type ReactNode } from 'react';
import { distance } from '../../../examples/shared/geometry';
import { Pen } from '../scenarios/pen';
import { useWorkspace } from '../work/context';

/** How near to an actor a click has to be, as a share of the scene's width. */
const REACH = 0.08;

/** In percent of the window's height, so that the controls and the trace have room. */
const TALLEST = 27;

export function SceneCanvas(): ReactNode {
  const { runner, scenario } = useWorkspace();
  const { width, height } = scenario.size;
  const ref = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext('2d');
    if (!canvas || !context) return;
    const style = getComputedStyle(canvas);
    let pixel = 1;
    const paint = (): void => {
      context.reset();
      context.scale(canvas.width / width, canvas.height / height);
      runner.scene.paint(new Pen(context, pixel, style), runner.controls.getState().followed);
    };
    const observer = new ResizeObserver(() => {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      pixel = width / canvas.clientWidth;
      paint();
    });
    observer.observe(canvas);
    const theme = matchMedia('(prefers-color-scheme: dark)');
    theme.addEventListener('change', paint);
    const unsubscribe = runner.live.subscribe(paint);
    return () => {
      observer.disconnect();
      theme.removeEventListener('change', paint);
      unsubscribe();
    };
  }, [runner, width, height]);

  const pick = ({ currentTarget, nativeEvent }: MouseEvent): void => {
    const scale = width / currentTarget.clientWidth;
    const point = { x: nativeEvent.offsetX * scale, y: nativeEvent.offsetY * scale };
    const distances = (runner.scene.positions?.() ?? []).map((actor) =>
      actor ? distance(actor, point) : Infinity,
    );
    const nearest = Math.min(...distances);
    if (nearest < REACH * width) runner.follow(distances.indexOf(nearest));
  };

  return (
    <canvas
      ref={ref}
      role="img"
      aria-label={`The ${scenario.title} scene`}
      style={{
        aspectRatio: width / height,
        maxWidth: `${TALLEST * (width / height)}dvh`,
        cursor: runner.scene.positions && 'pointer',
      }}
      onClick={pick}
    />
  );
}
