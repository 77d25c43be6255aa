// Runs before the game's page is painted. The build defines PALETTES and IS_ONE_FILE.
import { getUrlParameters, replacePath } from "./url.js";
import { computeAccentColours, isHexColour, setCssVariables } from "./colours.js";

const root = document.documentElement;

function applyTheme(theme) {
  if (["light", "dark", "system"].includes(theme)) root.dataset.theme = theme;
}

function applyAppearance() {
  const parameters = getUrlParameters();
  const accent = parameters.get("accent");
  const view = parameters.get("view")?.toLowerCase() ?? "";
  root.dataset.view = parameters.has("embed") || view === "try" ? view : "";
  for (const key of ["embed", "sets"]) root.toggleAttribute(`data-${key}`, ["1", "true"].includes(parameters.get(key)));
  applyTheme(parameters.get("theme"));
  if (!root.toggleAttribute("data-accent", isHexColour(accent))) return;
  for (const theme in PALETTES) setCssVariables(root, computeAccentColours(accent, PALETTES[theme]), `${theme}-`);
}

if (!IS_ONE_FILE && !/(\/|\/index|\.html?)$/.test(location.pathname)) replacePath(`${location.pathname}/`);
applyAppearance();
addEventListener("hashchange", applyAppearance);
// <double-six> posts a message when the host page's theme changes.
addEventListener("message", ({ source, data }) => source === parent && applyTheme(data?.doubleSixTheme));
