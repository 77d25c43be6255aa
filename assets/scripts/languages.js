// Negotiates, stores and loads the page's language.
import { cacheLanguage } from "./offline.js";

/** Returns the first of `tags`, then of the browser's languages, that is in `codes`: `pt-BR` matches `pt`. */
export function negotiateLanguage(tags, codes) {
  const requested = [...tags, ...navigator.languages].map((tag) => tag?.toLowerCase().split(/[-_]/)[0]);
  return requested.find((code) => codes.includes(code)) ?? "en";
}

// The key includes the directory, because one origin may host several copies of the site.
const getStorageKey = () => `double-six language ${location.pathname.replace(/[^/]*$/, "")}`;

/** Returns the result of `callback`, or undefined if localStorage is blocked. */
function withStorage(callback) {
  try {
    return callback(localStorage, getStorageKey());
  } catch {
    return undefined;
  }
}

export const loadLanguagePreference = () => withStorage((storage, key) => storage.getItem(key));

/** Also removes `lang` from the URL, where it would override `code` on reload. */
export function saveLanguagePreference(code) {
  withStorage((storage, key) => {
    storage.setItem(key, code);
    history.replaceState(history.state, "", location.href.replace(/([?#&])lang=[^&#]*&?/gi, "$1"));
  });
}

async function fetchLanguageFile({ file }) {
  if (!file) return new Uint8Array();
  const response = await fetch(file.url ?? `data:;base64,${document.getElementById(file.id).textContent}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok || bytes.length !== file.size) throw new Error(`${file.url} could not be downloaded.`);
  return bytes;
}

export function setDocumentLanguage({ tag, direction, title }) {
  Object.assign(document.documentElement, { lang: tag, dir: direction });
  document.title = title;
}

/** An article has a `url` or, in the one-file edition, the `id` of the element that holds it. */
function getArticleUrl({ url, id }) {
  if (url) return new URL(url, location.href).href;
  const html = JSON.parse(document.getElementById(id).textContent);
  return URL.createObjectURL(new Blob([html], { type: "text/html" }));
}

/** Rejects without side effects if language `code` is neither cached nor downloadable. */
export async function loadLanguage(code, languages, links) {
  const language = languages[code];
  const bytes = await fetchLanguageFile(language);
  setDocumentLanguage(language);
  for (const name in language.articles) links[name] = getArticleUrl(language.articles[name]);
  cacheLanguage(code);
  return { code, bytes };
}
