// Shows one state of assets/templates/loading.html at a time, and queues a throw requested during loading.
const STALL_TIMEOUT_MS = 20_000;

const screen = document.getElementById("loading");
const root = screen.parentElement;
const findElement = (selector) => screen.querySelector(selector);
let stallTimer;

export const isGameReady = () => root.hasAttribute("data-ready");

let hasFailed = false;

export function showState(state) {
  if (hasFailed) return;
  for (const element of screen.querySelectorAll("[data-when]")) {
    element.hidden = !element.dataset.when.split(" ").includes(state);
  }
  clearTimeout(stallTimer);
  // Loading continues during the "stalled" state, and further progress clears it.
  if (state === "downloading" || state === "starting") stallTimer = setTimeout(showState, STALL_TIMEOUT_MS, "stalled");
}

export function showProgress(received, total) {
  const amount = findElement(".loading-amount");
  // Intl would first load its locale data, which delays the start.
  const formatMegabytes = (bytes) => (bytes / 1e6).toFixed(1).replace(".", amount.dataset.decimalMark);
  findElement("progress").value = received / total;
  amount.textContent = amount.dataset.template
    .replace("{received}", formatMegabytes(received))
    .replace("{total}", formatMegabytes(total));
  showState("downloading");
}

export function showFailure(error) {
  if (hasFailed) return;
  root.replaceChildren(screen);
  findElement(".loading-throw").hidden = true;
  findElement(".loading-detail").textContent = error.message;
  showState(error.state);
  hasFailed = true;
}

export function initialize(game, markup) {
  screen.dataset.game = game;
  findElement(".loading-text").innerHTML = markup;
  findElement(".loading-retry").addEventListener("click", () => location.reload());
}

/** With `isThrow`, the click is also the first throw, and the button says so. */
export function waitForPlay(onPlay, isThrow) {
  if (isThrow) findElement(".loading-play").innerHTML = findElement(".loading-throw").innerHTML;
  showState("poster");
  screen.addEventListener("click", onPlay, { once: true });
}

/** Returns whether the URL `parameters` open a new match with virtual dice. */
export function canQueueThrow(parameters) {
  const opensOtherView = ["view", "tournament", "match"].some((key) => parameters.has(key));
  return !opensOtherView && parameters.get("dice") !== "real" && !history.state;
}

/** With `isRequested`, the tap that activated the embed was the throw. */
export function listenForThrow(isRequested) {
  const button = findElement(".loading-throw");
  function queueThrow() {
    window.doubleSix.isThrowQueued = true;
    button.textContent = button.dataset.waiting;
    button.setAttribute("aria-disabled", "true");
    screen.toggleAttribute("data-throwing", true);
  }
  function handleKeyDown(event) {
    if (isGameReady()) return removeEventListener("keydown", handleKeyDown);
    if (![" ", "Enter"].includes(event.key) || event.target.closest("a, .loading-retry")) return;
    event.preventDefault();
    if (!event.repeat) queueThrow();
  }
  button.hidden = false;
  if (isRequested) queueThrow();
  // The second tap of a double tap on the poster is not meant for this button.
  button.addEventListener("click", (event) => event.detail < 2 && queueThrow());
  addEventListener("keydown", handleKeyDown);
}
