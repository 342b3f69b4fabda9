import { renderMermaidSVG } from 'beautiful-mermaid';

/** The page's own colours, light or dark. */
const COLOURS = { bg: 'Canvas', fg: 'CanvasText', muted: 'CanvasText', border: 'GrayText' };

/** Draws Mermaid source as SVG during the build, so that the manual needs no script. */
export function drawDiagram(source: string): string {
  // Mermaid writes a character as `#39;`, and this renderer reads `&#39;`.
  const svg = renderMermaidSVG(source.replace(/#\d+;/g, '&$&'), COLOURS);
  // It would fetch a font from another host.
  return svg.replace(/@import .*/g, '');
}
