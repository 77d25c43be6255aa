/** Returns the parameters of the URL's query and fragment. Python validates them later. */
export function getUrlParameters() {
  const query = `${location.search.slice(1)}&${location.hash.slice(1)}`.replace(/&amp;/g, "&");
  return new Map([...new URLSearchParams(query.toLowerCase())].map(([key, value]) => [key, value.trim()]));
}

/** Some hosts add or strip a trailing slash, which would break every relative link. */
export function replacePath(path) {
  history.replaceState(history.state, "", location.origin + path + location.search + location.hash);
}
