"""Every reachable screen, rendered on the host and laid out in the real page."""

import json

from game.i18n import Language, override_language
from game.screens.play.frame import get_layout_flags, render_record_regions, render_regions
from game.screens.registry import render_dialog_frame
from sitebuild.languages import compile_language
from tests.browser.site.support import FIND_SMALL_TEXT, READY_SELECTOR
from tests.languages.pseudo import PSEUDO
from tests.support.exploration import get_reachable_models
from tests.support.markup import SITE, render_open_dialog
from tests.support.sample_pages import PAGE_FACTORIES

SHOW_SCREEN = """({regions, flags, dialog, direction, view}) => {
    const getElement = (id) => document.getElementById(id);
    document.dir = direction;
    document.documentElement.dataset.view = view;
    for (const id in regions) getElement(id).innerHTML = regions[id];
    Object.assign(getElement("play-screen").dataset, flags);
    Object.assign(getElement("dialog").dataset, dialog);
    if (dialog) getElement("dialog").showModal();
    else getElement("dialog").close();
}"""
FIND_CLIPPED_TEXT = """() => {
    const top = document.querySelector("dialog[open]") ?? document.getElementById("play-screen");
    const clipped = [];
    for (const element of [top, ...top.querySelectorAll("*")]) {
        const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
        if (!hasText && !element.matches("button, .content")) continue;
        if (element.closest("svg, .visually-hidden, [aria-hidden=true], input, textarea")) continue;
        const box = element.getBoundingClientRect(), style = getComputedStyle(element);
        if (box.width < 3) continue;
        const scroller = element.closest(".scroller, [role=tablist]");
        const isWider = element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0;
        const isCut = style.overflowY === "hidden" && element.scrollHeight > element.clientHeight + 2;
        const isOutside = box.left < -1 || box.right > innerWidth + 1;
        if (isCut || (isWider && element !== scroller) || (isOutside && !scroller)) {
            clipped.push(`${top.dataset.name ?? "play"}: ${element.localName}.${element.className} `
                + element.textContent.slice(0, 30));
        }
    }
    return clipped;
}"""
PHONE_WIDTH_BY_LANGUAGE = {"pseudo": 360, "en": 320, "de": 360, "fr": 360, "ar": 360}
EMBED_SIZES = ((320, 600), (620, 480))


def iter_screens(page_language, skip_variants=False, is_embed=False):
    """Yield arguments for SHOW_SCREEN.

    `skip_variants` keeps only the first screen of each dialog, and those of the sample pages.
    """
    seen_names, sample_ids = set(), set(map(id, get_reachable_models()[: len(PAGE_FACTORIES)]))
    for model in sorted(get_reachable_models(), key=lambda model: model.dialog is not None):
        is_simple_view = model.url_overrides.is_simple_view
        with override_language(page_language):
            content = model.dialog and render_open_dialog(model)
            markup_by_id = (
                {"dialog-body": render_dialog_frame(content, model)}
                if content
                else render_record_regions(model.match)
                | render_regions(model, None, is_embed or is_simple_view, base_url=SITE.base_url)
            )
        if not (content and skip_variants and content.name in seen_names and id(model) not in sample_ids):
            seen_names.add(content and content.name)
            yield {
                "regions": {name: str(markup) for name, markup in markup_by_id.items()},
                "flags": {name: str(value) for name, value in get_layout_flags(model).items()},
                "dialog": content and {"name": content.name, "size": content.size},
                "direction": "rtl" if page_language.right_to_left else "ltr",
                "view": "try" if is_simple_view else "",
            }


def inspect_screens(page, screens, *finders):
    """Return the findings of the JavaScript functions `finders`. One task shows all `screens`, unpainted."""
    script = f"""json => JSON.parse(json).flatMap((screen) => {{
        ({SHOW_SCREEN})(screen);
        return [{",".join(finders)}].flatMap((find) => find(document.body));
    }})"""
    return set(page.evaluate(script, json.dumps(screens)))


def open_idle_page(open_game):
    page = open_game("game=darts", viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    page.locator("[data-testid=chance-0]:has-text('%')").wait_for()
    return page


def test_no_text_is_clipped_on_a_small_phone(open_game):
    page, findings = open_idle_page(open_game), []
    for code, width in PHONE_WIDTH_BY_LANGUAGE.items():
        page.set_viewport_size({"width": width, "height": 640})
        screens = list(iter_screens(PSEUDO if code == "pseudo" else compile_language(code)))
        findings += (f"{code}, {finding}" for finding in inspect_screens(page, screens, FIND_CLIPPED_TEXT))
    assert not findings, "\n".join(sorted(findings))


def test_an_embed_has_unclipped_text_of_at_least_14_px(create_page, site_url):
    page = create_page(reduced_motion="reduce")
    page.goto(f"{site_url}#embed=1")
    page.get_by_role("button", name="Play").click()
    page.locator(f"{READY_SELECTOR} [data-testid=chance-0]:has-text('%')").wait_for(state="attached")
    screens, findings = list(iter_screens(Language(), is_embed=True)), []
    for width, height in EMBED_SIZES:
        page.set_viewport_size({"width": width, "height": height})
        found = inspect_screens(page, screens, FIND_SMALL_TEXT, FIND_CLIPPED_TEXT)
        findings += (f"{width} px, {finding}" for finding in found)
    assert not findings, "\n".join(sorted(findings))


def test_every_screen_type_meets_wcag(open_game, run_axe):
    page, violations = open_idle_page(open_game), set()
    for screen in iter_screens(Language(), skip_variants=True):
        page.evaluate(SHOW_SCREEN, screen)
        violations.update(run_axe(page))
    assert violations == set()
