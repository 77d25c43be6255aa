"""Matches to print, and measurements of printed output."""

import re
import zlib

from game.record.link import encode_link_fragment
from game.rules.setup import make_setup
from game.screens.share.paper import PAGE_WIDTH
from tests.rules.matches import play_random_match

CLASS_SETUP = {
    "game": "archery",
    "ends": 12,
    "wind": True,
    "bonus": True,
    "sides": [[f"Alexandra {n}" for n in range(4)]] * 8,
}
# Lays out #paper at PAGE_WIDTH, and returns its minimum font size in points and its horizontal overflow.
MEASURE_PAPER = f"""(() => {{
    const paper = document.getElementById("paper");
    paper.classList.add("measuring");
    paper.style.width = "{PAGE_WIDTH}pt";
    const sizes = [...paper.querySelectorAll(":not(.visually-hidden)")]
        .filter((part) => part.getClientRects().length)
        .filter((part) => [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
        .map((part) => parseFloat(getComputedStyle(part).fontSize) * (part.getCTM?.().a ?? 1) * 0.75);
    const overflow = paper.scrollWidth - paper.clientWidth;
    paper.classList.remove("measuring");
    paper.style.width = "";
    return [Math.round(Math.min(...sizes) * 10) / 10, overflow];
}})()"""


def build_match_and_link(setup):
    history = play_random_match(make_setup(setup), seed=3, max_rolls=5000)
    return history, "#" + encode_link_fragment(history)


def count_pages(pdf):
    """Firefox compresses the objects that describe the pages."""
    object_streams = re.finditer(rb"/ObjStm.*?stream\r?\n", pdf, re.DOTALL)
    objects = b"".join(zlib.decompressobj().decompress(pdf[stream.end() :]) for stream in object_streams)
    return len(re.findall(rb"/Type\s*/Page\b", pdf + objects))


def check_print_layout(tab):
    min_font_size, overflow = tab.evaluate(MEASURE_PAPER)
    assert (min_font_size >= 8, overflow) == (True, 0), min_font_size
