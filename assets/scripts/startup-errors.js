// Finds the cause of a failed start. An error's `state` names its message in assets/templates/loading.html.
const JAVASCRIPT_TYPE = /^(text|application)\/(x-)?(java|ecma)script/i;

let policyViolation;

export const createError = (state, message) => Object.assign(new Error(message), { state });

/** Returns a rejection handler that rethrows its error with `state`, unless the error already has one. */
export const rethrowAs = (state) => (error) => Promise.reject(Object.assign(error, { state: error.state ?? state }));

/** Rejects with the state "download" for a network error, and "server" for an HTTP error status. */
export async function fetchFile(url, cache) {
  const response = await fetch(url, { cache }).catch(rethrowAs("download"));
  if (!response.ok) throw createError("server", `The server answered ${response.status} for ${url}.`);
  return response;
}

/** The page's own policy allows these requests, so only a header from the host can block one. */
export function watchPolicyViolations() {
  addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
    const isRuntime = /^(wasm-eval|data)\b|\/runtime\//.test(blockedURI) && /^(script|connect)/.test(effectiveDirective);
    if (!isRuntime || disposition !== "enforce") return;
    policyViolation ??= createError("policy", `${effectiveDirective} blocks ${blockedURI}`);
  });
}

async function checkModule(url) {
  const response = await fetchFile(url, "force-cache");
  const type = response.headers.get("Content-Type");
  if (!JAVASCRIPT_TYPE.test(type)) throw createError("script-type", `${url} has the Content-Type ${type}.`);
  await response.arrayBuffer().catch(rethrowAs("download"));
}

/** A frame with an opaque origin can reach its own host, but CORS hides the responses. */
async function isBlockedBySandbox(url) {
  return window.origin === "null" && fetch(url, { mode: "no-cors", cache: "no-store" }).then(Boolean, () => false);
}

/** Returns an error whose `state` is the real cause of `error`. `moduleUrls` is empty in the one-file edition. */
export async function diagnoseError(error, moduleUrls) {
  let cause = error;
  // A failed import() reports the same TypeError for every kind of bad response.
  if (error.state === "import") {
    cause = await Promise.all(moduleUrls.map(checkModule)).then(
      () => new Error(error.message),
      (moduleError) => moduleError,
    );
  }
  // The browser reports a violation in a later task than the rejection that it causes.
  await new Promise((resolve) => setTimeout(resolve));
  if (policyViolation) return policyViolation;
  if (error instanceof WebAssembly.CompileError) return createError("unsupported", error.message);
  if (cause.state === "download" && (await isBlockedBySandbox(moduleUrls[0]))) return createError("sandbox");
  return createError(cause.state ?? "crashed", cause.message);
}
