// Defines <double-six>: a chart, or a poster that becomes the game's frame when it is activated.
// The build defines KEYS, SWITCHES, GAMES, LANGUAGES, PALETTES, STYLE, ENGLISH_MESSAGES, PAGE_IDENTIFIER_KEY and
// TRACKING_KEY: see sitebuild/embed.py.
import { computeAccentColours, isHexColour, setCssVariables } from "./colours.js";
import { getSlots, getInheritedLanguage, detectHostTheme, observeHostPage } from "./embed-host.js";
import { negotiateLanguage } from "./languages.js";

const script = document.currentScript;
const elements = new Set();
const packs = {};

const CHOICES = { game: Object.keys(GAMES), view: ["try", "chart", "odds", "lab"], theme: ["light", "dark", "system"] };
// Attributes that frameworks add have a short prefix, or characters that no setup key has.
const FOREIGN_ATTRIBUTE = /^(class|loading|is|exportparts|item[a-z]+|(data|aria|[a-z]{1,3})-.*|.*[^a-z_-].*|_.*)$/;

// A custom chart needs the rules, so it opens in the game.
const isStaticChart = (keys) => keys.view === "chart" && !keys.chart;

const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Loads a language's messages and charts. The pack is a script, so loading it cross-origin needs no CORS header. */
function loadPack(url) {
  return (packs[url] ??= new Promise((resolve) => {
    const packScript = createElement("script", { src: url });
    packScript.onload = packScript.onerror = () => resolve(packScript.pack ?? {});
    document.head.append(packScript);
  }));
}

/** Unlike a style element, an adopted sheet is allowed by a host's strict Content-Security-Policy. */
function applyStyle(root, style) {
  if (!root.adoptedStyleSheets) return root.append(createElement("style", { textContent: style }));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  root.adoptedStyleSheets = [sheet];
}

class DoubleSix extends HTMLElement {
  static get observedAttributes() {
    return ["src", ...KEYS, ...KEYS.map((key) => key.replace(/_/g, "-"))];
  }

  connectedCallback() {
    if (!this.shadowRoot) {
      this.container = this.attachShadow({ mode: "open" }).appendChild(createElement("div"));
    }
    elements.add(this);
    this.update();
  }

  disconnectedCallback() {
    elements.delete(this);
    // A frame that is inserted again loads its `src`, which `navigateFrame` does not change.
    if (this.frame && this.frame.src !== this.frameUrl) this.frame.src = this.frameUrl;
  }

  attributeChangedCallback() {
    if (!elements.has(this)) return;
    // A running game gets only the result of a script that sets several attributes.
    if (this.frame) queueMicrotask(() => this.update());
    else this.update();
  }

  /** The attributes that are passed on to the game. */
  get keys() {
    const keys = { game: "darts" };
    for (const { name, value } of this.attributes) {
      const key = name.replace(/-/g, "_");
      if (key in CHOICES || key === "accent") keys[key] = value.trim().toLowerCase();
      else if (KEYS.includes(key)) keys[key] = value || (SWITCHES.includes(key) ? "1" : "");
    }
    keys.lang = negotiateLanguage([keys.lang, getInheritedLanguage(this)], LANGUAGES);
    keys.theme ??= detectHostTheme(this);
    return keys;
  }

  resolveUrl(name) {
    // `src` may name the directory, with or without a trailing slash, or its index.html or embed.js.
    const baseUrl = this.getAttribute("src")?.trim().replace(/^(.+?)(\/|\/index\.html|\/embed\.js)?$/, "$1/");
    return new URL(name, new URL(baseUrl || script?.src || "", document.baseURI));
  }

  /** Returns the message key and placeholder values for the first invalid attribute. */
  findError(keys) {
    const known = [...DoubleSix.observedAttributes];
    for (const property in HTMLElement.prototype) known.push(property.toLowerCase());
    const unknown = this.getAttributeNames().find((name) => !FOREIGN_ATTRIBUTE.test(name) && !known.includes(name));
    if (unknown) return ["unknown", { key: unknown }];
    if ("accent" in keys && !isHexColour(keys.accent)) return ["colour", { value: keys.accent }];
    const key = Object.keys(CHOICES).find((item) => item in keys && !CHOICES[item].includes(keys[item]));
    return key && ["choice", { key, value: keys[key], choices: CHOICES[key].join(", ") }];
  }

  update() {
    const { keys, container } = this;
    const prefersDark = keys.theme === "system" && matchMedia("(prefers-color-scheme: dark)").matches;
    const palette = PALETTES[keys.theme] ?? PALETTES[prefersDark ? "dark" : "light"];
    const accentColours = isHexColour(keys.accent) && computeAccentColours(keys.accent, palette);
    setCssVariables(container, { ...palette, ...accentColours });
    container.classList.toggle("simple", keys.view === "try");
    const error = this.findError(keys);
    const content = JSON.stringify([{ ...keys, theme: "" }, this.resolveUrl("")]);
    const hasChanged = content !== this.content;
    this.content = content;
    if (this.frame && !hasChanged) this.postTheme(keys.theme);
    else if (this.frame && !error && !isStaticChart(keys)) this.navigateFrame(keys);
    else if (hasChanged || JSON.stringify(error) !== this.errorKey) this.render(keys, error, content);
  }

  postTheme(theme) {
    if (theme !== this.frameTheme) this.frame.contentWindow?.postMessage({ doubleSixTheme: theme }, "*");
    this.frameTheme = theme;
  }

  async render(keys, error, content) {
    const { container } = this;
    const isChart = isStaticChart(keys) && !error;
    const errorKey = (this.errorKey = JSON.stringify(error));
    this.frame = undefined;
    applyStyle(this.shadowRoot, STYLE);
    const isSimple = keys.view === "try";
    container.classList.toggle("chart", isChart);
    container.style.minHeight = isChart ? `${GAMES[keys.game].chartHeight}px` : "";
    container.replaceChildren(...(isChart ? [createElement("slot")] : []));
    const needsPack = isChart || isSimple || keys.lang !== "en";
    const pack = needsPack ? await loadPack(this.resolveUrl(`embed-${keys.lang}.js`)) : {};
    const { messages = ENGLISH_MESSAGES, charts, style, posters, posterStyle } = pack;
    if (content !== this.content || errorKey !== this.errorKey) return;
    Object.assign(container, messages.language);
    if (error) {
      const [message, placeholders] = error;
      const textContent = messages[message].replace(/{(\w+)}/g, (_, name) => placeholders[name]);
      container.append(createElement("p", { textContent }));
    } else if (isChart && charts) {
      applyStyle(this.shadowRoot, STYLE + style);
      container.innerHTML = charts[keys.game];
    } else {
      const button = createElement("button", { type: "button", onclick: () => this.play() });
      if (isSimple && posters) {
        applyStyle(this.shadowRoot, STYLE + posterStyle);
        button.innerHTML = posters[keys.game];
      } else {
        const label = createElement("span", { textContent: messages[keys.view] ?? messages[keys.game] });
        button.append(createElement("img", { alt: "" }), label);
      }
      const image = ["odds", "lab"].includes(keys.view) ? "odds.svg" : GAMES[keys.game].poster;
      button.querySelector("img").src = this.resolveUrl(image);
      container.replaceChildren(button);
    }
  }

  setFrameUrl(keys, slots) {
    // No server sees a fragment, and none can drop it in a redirect.
    this.frameUrl = this.resolveUrl(`index.html#${new URLSearchParams({ embed: 1, ...keys, ...slots })}`).href;
    this.frameTheme = keys.theme;
  }

  /** Changing only the fragment keeps the runtime loaded. Unlike `src`, `replace` adds no history entry. */
  navigateFrame(keys) {
    this.setFrameUrl(keys, getSlots(this));
    this.frame.contentWindow?.location.replace(this.frameUrl);
  }

  play() {
    const slots = getSlots(this);
    this.setFrameUrl(this.keys, slots);
    this.frame = createElement("iframe", {
      // The name tells the game not to show a poster of its own. Browsers restore a frame's history by it.
      name: `double-six-activated-${slots.slot}`,
      title: "Double Six",
      allow: "clipboard-write; screen-wake-lock",
      src: this.frameUrl,
    });
    // The simple view's poster animates its dice over the frame until the frame's own dice take over.
    const poster = this.container.querySelector(".simple > button") ?? "";
    if (poster) {
      poster.inert = true;
      this.frame.onload = () => poster.remove();
    }
    this.container.replaceChildren(this.frame, poster);
    this.frame.focus({ preventScroll: true });
  }

  /** `chart` is the game whose standard chart scored the roll, if any did. */
  highlightRoll(chart, dice, total) {
    if (this.keys.game !== chart) return;
    const [list, roll] = dice.length ? ["rolls", [...dice].sort().join("-")] : ["totals", String(total)];
    for (const row of this.container.querySelectorAll("[data-rolls]")) {
      row.setAttribute("aria-current", row.classList.toggle("highlighted", row.dataset[list].split(" ").includes(roll)));
    }
  }
}

function handleMessage({ source, origin, data }) {
  const isSender = ({ frame, frameUrl }) =>
    frame && frame.contentWindow === source && new URL(frameUrl).origin === origin;
  const game = [...elements].find(isSender);
  if (!game || !data?.doubleSixRoll) return;
  const { chart, dice, total, side, scores, winner } = data.doubleSixRoll;
  const dispatch = (name, detail) =>
    game.dispatchEvent(new CustomEvent(`double-six:${name}`, { bubbles: true, composed: true, detail }));
  for (const element of elements) element.highlightRoll(chart, dice, total);
  dispatch("roll", { dice, total, side, scores });
  if (winner != null) dispatch("end", { winner });
}

if (!customElements.get("double-six")) {
  customElements.define("double-six", DoubleSix);
  addEventListener("message", handleMessage);
  observeHostPage(() => elements.forEach((element) => element.update()));
}
