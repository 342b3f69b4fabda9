/** Black and white contrast equally with a colour of this relative luminance (WCAG 2). */
const MIDDLE = 0.179;

/** The colours of CSS whose luminance is below `MIDDLE`. */
const DARK_NAMES = `black blue blueviolet brown crimson darkblue darkgreen darkmagenta darkolivegreen darkorchid
  darkred darkslateblue darkslategray darkslategrey darkviolet dimgray dimgrey firebrick green
  indigo maroon mediumblue mediumvioletred midnightblue navy purple rebeccapurple royalblue
  saddlebrown sienna slateblue teal`;

/** Black or white, whichever reads better on a fill. Nothing if the page shows through the fill. */
export function textColorOn(fill: string): string | undefined {
  const color = fill.toLowerCase();
  if (color === 'transparent' || color === 'none') return undefined;
  if (!color.startsWith('#')) return DARK_NAMES.split(/\s+/).includes(color) ? '#fff' : '#000';

  const [red = 0, green = 0, blue = 0, alpha = 1] = channelsOf(color.slice(1));
  if (alpha < 0.5) return undefined;
  const luminance = 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  return luminance < MIDDLE ? '#fff' : '#000';
}

/** Each from 0 to 1. */
function channelsOf(hex: string): number[] {
  const pairs = hex.length > 4 ? hex : hex.replace(/./g, '$&$&');
  return (pairs.match(/../g) ?? []).map((pair) => parseInt(pair, 16) / 255);
}

function linear(channel: number): number {
  return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
}
