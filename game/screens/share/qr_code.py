"""A dialog that shows a link as a QR code."""

import re
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase, digits
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from game.app.effects import copy_text
from game.app.events import event
from game.app.model import Model, NestedDialog
from game.i18n import _
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_error_notice, render_note
from game.view.html.tags import button, tag, void_tag


@dataclass(frozen=True)
class QrCodeDialog(NestedDialog):
    link: str
    caption: str


@event
def show_qr_code(model: Model, link: str, caption: str) -> Model:
    return model.open_dialog(QrCodeDialog(model.dialog, link, caption))


QUIET_ZONE = 4  # the white margin that scanners require, in modules
_ALPHANUMERIC_CHARACTERS = ascii_uppercase + digits + "."
_LOOPBACK_HOST = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1")


def render_qr_code_dialog(dialog: QrCodeDialog, context: RenderContext) -> DialogContent:
    content = render_qr_card(dialog.link, dialog.caption) + render_action_bar(render_copy_button(dialog.link))
    return DialogContent("qr-code", _("QR code"), content, "wide", is_printable=True)


def render_copy_button(link: str) -> Markup:
    return button(_("Copy link"), copy_text(link))


def render_qr_picture(link: str) -> Markup:
    try:
        size, path = _compute_path(link)
    except segno.DataOverflowError:
        return render_error_notice(_("This link is too long for a QR code."))
    return tag(
        "svg",
        void_tag("path", d=f"M0 0h{size}v{size}H0z", fill="#fff"),
        void_tag("path", d=path, stroke="#000"),
        viewBox=f"0 0 {size} {size}",
        shape_rendering="crispEdges",
        role="img",
        aria_label=_("QR code"),
        data_testid="qr-code",
    )


def render_qr_card(link: str, caption: str, details: str = "") -> Markup:
    if _LOOPBACK_HOST.fullmatch(host := urlsplit(link).hostname or ""):
        message = _("Other devices cannot open a link to {host}. Put the game on a website first.", host=host)
        instruction = tag("p", message, class_="notice transient-error")
    else:
        instruction = render_note(_("Point a tablet’s camera at the code."))
    return tag(
        "figure",
        tag("figcaption", tag("b", caption), instruction, details),
        render_qr_picture(link),
        class_="qr-card",
    )


@lru_cache(maxsize=8)
def _compute_path(link: str) -> tuple[int, str]:
    """Return the code's width in modules, and an SVG path with a segment per run of dark modules."""
    # The lowest error correction level gives the largest modules, and suffices on a screen.
    # An upper-case tail is a segment of its own, which takes 5.5 bits a character instead of 8.
    head = link.rstrip(_ALPHANUMERIC_CHARACTERS)
    segments = [segment for segment in (head, link[len(head) :]) if segment]
    matrix = segno.make_qr(segments, error="l", encoding="utf-8").matrix  # type: ignore[arg-type]
    runs = (
        f"M{run.start() + QUIET_ZONE} {y + QUIET_ZONE}.5h{len(run[0])}"
        for y, row in enumerate(matrix)
        for run in re.finditer(b"\x01+", row)
    )
    return len(matrix) + 2 * QUIET_ZONE, "".join(runs)
