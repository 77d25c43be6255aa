"""One page that many tests use in turn, because loading the runtime costs more than most tests do."""

from tests.browser.browsers import launch_chromium
from tests.browser.play.database import delete_user_data, wait_until_saved
from tests.browser.site.support import load_game

DEFAULT_VIEWPORT = {"width": 1366, "height": 768}
DEFAULT_CONTEXT_OPTIONS = {"viewport": DEFAULT_VIEWPORT, "service_workers": "block"}
DEFAULT_MEDIA = {
    "media": "null",
    "color_scheme": "light",
    "reduced_motion": "no-preference",
    "forced_colors": "none",
}
# The page stores a match's ID in the new history entry when it renders it. The sheet follows in a later task.
NAVIGATE = """async (fragment) => {
    const nextTask = () => new Promise((resolve) => setTimeout(resolve, 5));
    const deadline = performance.now() + 30_000;
    location.hash = fragment;
    while (!history.state) {
        if (performance.now() > deadline) throw Error(`timed out opening #${fragment}`);
        await nextTask();
    }
    await nextTask();
}"""
# Navigation keeps these fields of the model, and storage does not hold them.
CLEAR_DRAFTS = """
import gc
from game.session.session import Session
(session,) = (value for value in gc.get_objects() if type(value) is Session)
session.model = session.model._replace(drafts=(), tab_matches=())
"""
# The page releases its Zstandard decoder once it has started, which would discard the compiled code.
RETAIN_WASM_MODULES = """{
    const {instantiate} = WebAssembly;
    window.wasmModules = [];
    WebAssembly.instantiate = (...options) =>
        instantiate(...options).then((result) => (wasmModules.push(result.module), result));
}"""
RESET_DOCUMENT = """() => {
    const root = document.getElementById("game");
    // Makes the page read its settings and documents from the database again.
    document.dispatchEvent(new Event("visibilitychange"));
    // A tap outside the viewport, so that the next one is not the second of a double tap.
    root.dispatchEvent(new MouseEvent("click", {clientX: -100, clientY: -100, detail: 1}));
    // After a pointer event, Enter throws instead of activating the focused control, until the next Tab.
    root.dispatchEvent(new KeyboardEvent("keydown", {key: "Tab", bubbles: true}));
    for (const id of ["announcer", "paper"]) document.getElementById(id).replaceChildren();
    root.focus();
}"""


def run_python(page, code):
    run_script = (
        "async code => (await (await import('double-six://interpreter')).loadPyodide()).runPython(code)"
    )
    return page.evaluate(run_script, code)


class SharedPage:
    """All pages of `context` share one renderer process.

    The page stays open, so V8 reuses its compiled and optimized WebAssembly in the others.
    """

    def __init__(self, playwright, site_url):
        browser = launch_chromium(playwright, "--renderer-process-limit=1", optimizes_wasm=True)
        self.context = browser.new_context(**DEFAULT_CONTEXT_OPTIONS)
        self._site_url = site_url

    def load(self):
        self._page = self.context.new_page()
        self.close_other_pages()
        self._page.add_init_script("window.print = () => {}")
        self._page.add_init_script(RETAIN_WASM_MODULES)
        load_game(self._page, f"{self._site_url}index.html")

    def close_other_pages(self):
        for page in self.context.pages:
            if page != self._page:
                page.close()

    def open_match(self, query="", *, viewport=DEFAULT_VIEWPORT, **media):
        page = self._page
        # An unrelated match first, which closes any dialog and stops a computer's turn.
        page.evaluate(NAVIGATE, "start=10&sides=Nobody&dice=real")
        page.set_viewport_size(viewport)
        page.emulate_media(**DEFAULT_MEDIA | media)
        page.mouse.move(0, 0)
        wait_until_saved(page)
        delete_user_data(page)
        run_python(page, CLEAR_DRAFTS)
        page.evaluate(RESET_DOCUMENT)
        page.evaluate(NAVIGATE, query.removeprefix("#"))
        return page
