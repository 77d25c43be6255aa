// Runs before a rules article is painted. The build defines NAME, the article's, and PAGES, its file in each language.
import { getUrlParameters, replacePath } from "./url.js";
import { watchConnection } from "./offline.js";
import { negotiateLanguage, loadLanguagePreference } from "./languages.js";

if (location.pathname.endsWith("/")) replacePath(location.pathname.slice(0, -1));

// A URL without a language redirects to the preferred one, unless an internal link requested English.
const directory = new URL(".", location.href).href;
const requested = getUrlParameters().get("lang");
if ([directory + NAME, directory + PAGES.en].includes(location.origin + location.pathname)) {
  const preferred = document.referrer.startsWith(directory) ? "en" : loadLanguagePreference();
  const code = negotiateLanguage([requested, preferred], Object.keys(PAGES));
  if (code !== "en") location.replace(PAGES[code] + location.hash);
}

watchConnection();
