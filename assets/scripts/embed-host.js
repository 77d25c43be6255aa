// Reads the language, theme and identity of the page that hosts <double-six>.
import { isDark } from "./colours.js";

function getAncestors(node) {
  const parent = node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  return parent ? [...getAncestors(parent), parent] : [];
}

export const getInheritedLanguage = (element) => getAncestors(element).reverse().find((item) => item.lang)?.lang;

let canvasContext;

/** A canvas parses every CSS colour syntax, and composites translucent `colours`. */
function isCompositeDark(colours) {
  canvasContext ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  for (const colour of colours) {
    canvasContext.fillStyle = colour;
    canvasContext.fillRect(0, 0, 1, 1);
  }
  return isDark(canvasContext.getImageData(0, 0, 1, 1).data);
}

/** A default or image background is assumed to be the opposite of the text colour. */
export function detectHostTheme(element) {
  const styles = getAncestors(element).map((item) => getComputedStyle(item));
  const getOppositeOfText = (style) => (isCompositeDark(["#888", style?.color]) ? "#fff" : "#000");
  const layers = styles.map((style) =>
    style.backgroundImage === "none" ? style.backgroundColor : getOppositeOfText(style),
  );
  return isCompositeDark([getOppositeOfText(styles[0]), ...layers]) ? "dark" : "light";
}

/** Calls `listener` when the theme may have changed: by system preference, or by an attribute on the root or body. */
export function observeHostPage(listener) {
  const observer = new MutationObserver(listener);
  function observeRoot() {
    for (const item of [document.documentElement, document.body]) item && observer.observe(item, { attributes: true });
    listener();
  }
  observeRoot();
  addEventListener("DOMContentLoaded", observeRoot);
  addEventListener("load", listener);
  addEventListener("transitionend", (event) => event.propertyName === "background-color" && listener());
  matchMedia("(prefers-color-scheme: dark)").onchange = listener;
}

/** Short, and the same for the same text, so the frame's URL does not reveal the host page's. */
function hashText(text) {
  let value = 0;
  for (const character of text) value = (value * 131 + character.codePointAt(0)) % 68719476731;
  return value.toString(36);
}

/**
 * The URL parameters that identify this element's saved match. `slot` identifies the article for certain, so its
 * match is resumed. The others may also be another article's, so their matches are only offered.
 */
export function getSlots(element) {
  const getView = (item) => item.getAttribute("view");
  const all = [...element.getRootNode().querySelectorAll("double-six")];
  const sameView = all.filter((item) => getView(item) === getView(element));
  const elementKey = element.id || (getView(element) ?? "") + sameView.indexOf(element);
  const { host, pathname, search, hash: fragment } = location;
  const path = pathname.replace(/(\/|(\/index)?\.html?|\/index\.php)$/, "");
  const query = [...new URLSearchParams(search)];
  const articleQuery = query.filter(([key]) => key.toLowerCase().match(PAGE_IDENTIFIER_KEY));
  const untrackedQuery = query.filter(([key]) => !key.toLowerCase().match(TRACKING_KEY));
  const createSlot = (url) => hashText(`${host}${url} ${elementKey}`);
  return {
    slot: createSlot(`${path}?${untrackedQuery}${fragment}`),
    shared_slot: createSlot(`${path}?${articleQuery} shared`),
    // Earlier releases saved matches under these.
    former_slots: [
      `${path}?${articleQuery}`,
      `${pathname}?${query.filter(([key]) => !/^utm_|clid$/.test(key))}`,
      `${pathname.replace(/index\.html$/, "")}?${articleQuery}`,
    ].map(createSlot),
  };
}
