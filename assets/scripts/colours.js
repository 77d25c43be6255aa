// A colour is [red, green, blue], each from 0 to 255.
const AA_CONTRAST = 4.5;

export const isHexColour = (text) => /^#?([\da-f]{3}){1,2}$/i.test(text);

function parseHexColour(hex) {
  const digits = hex.replace("#", "");
  return digits.match(digits.length === 3 ? /./g : /../g).map((part) => parseInt(part.padEnd(2, part), 16));
}

const mixColours = (from, to, ratio) => from.map((value, index) => Math.round(value + (to[index] - value) * ratio));

/** WCAG's relative luminance, with the flare that its contrast ratio adds. */
function getLuminance(colour) {
  const [red, green, blue] = [...colour].map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

const getContrastRatio = (first, second) => Math.exp(Math.abs(Math.log(getLuminance(first) / getLuminance(second))));

export const isDark = (colour) => getContrastRatio(colour, [255, 255, 255]) > getContrastRatio(colour, [0, 0, 0]);

/** Returns the colours that accent `hex` overrides in `palette`, adjusted until they have AA contrast as text. */
export function computeAccentColours(hex, palette) {
  const [requested, page, panel] = [hex, palette.page, palette.panel].map(parseHexColour);
  const tint = mixColours(panel, requested, 0.1);
  const extreme = Array(3).fill(isDark(page) ? 255 : 0);
  let accent = requested;
  const hasLowContrast = (background) => getContrastRatio(accent, background) < AA_CONTRAST;
  for (let step = 1; [page, panel, tint].some(hasLowContrast); step++) {
    accent = mixColours(requested, extreme, step / 50);
  }
  return { accent: `rgb(${accent})`, "on-accent": palette.panel, tint: `rgb(${tint})` };
}

export function setCssVariables(element, colours, prefix = "") {
  for (const name in colours) element.style.setProperty(`--${prefix}${name}`, colours[name]);
}
