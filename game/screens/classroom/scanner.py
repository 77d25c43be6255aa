"""The state and markup shared by the dialogs that read codes, from the camera or from a pasted link."""

from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup

from game.app.events import Event, edit_in, event, event_in
from game.app.model import Model, NestedDialog
from game.i18n import N_, _
from game.view.html.fields import render_error_notice, render_form, render_input
from game.view.html.tags import EMPTY_MARKUP, button, tag

type CameraState = Literal["on", "off", "refused", "missing", "insecure", "unloaded", "failed"]

VIDEO_ID = "camera"
_FAILURE_MESSAGES: dict[CameraState, str] = {
    "refused": N_("The camera was refused. Allow it in the browser’s settings for this site."),
    "missing": N_("No camera was found on this device."),
    "insecure": N_("The camera works only on a site whose address begins with https."),
    "unloaded": N_("The code reader could not be loaded. Check the connection, and reload the page."),
    "failed": N_("The camera is not working. Another app may be using it."),
}


@dataclass(frozen=True, kw_only=True)
class ScannerDialog(NestedDialog):
    """The page runs the camera exactly while one of these is open with `camera_state` "on"."""

    camera_state: CameraState = "on"
    pasted_text: str = ""
    last_scanned_text: str = ""  # a code stays in view for many frames, and is handled once

    @property
    def is_accepting_codes(self) -> bool:
        return True


@dataclass(frozen=True)
class RoundScannerDialog(ScannerDialog):
    """Reads a round's code on a pupil's tablet."""


@event
def open_round_scanner(model: Model) -> Model:
    return model.open_dialog(RoundScannerDialog(model.dialog))


@event_in(ScannerDialog)
def set_camera_state(dialog: ScannerDialog, model: Model, state: CameraState) -> ScannerDialog:
    return replace(dialog, camera_state=state)


@edit_in(ScannerDialog)
def edit_pasted_link(dialog: ScannerDialog, model: Model, text: str) -> ScannerDialog:
    return replace(dialog, pasted_text=text)


def render_camera(dialog: ScannerDialog) -> Markup:
    if dialog.camera_state == "on":
        content = tag("video", id=VIDEO_ID, autoplay=True, playsinline=True, muted=True, aria_hidden="true")
    else:
        message = _FAILURE_MESSAGES.get(dialog.camera_state)
        notice = render_error_notice(_(message), role="alert") if message else EMPTY_MARKUP
        content = notice + button(_("Use the camera"), set_camera_state("on"))
    return tag("div", content, class_="camera")


def render_paste_form(dialog: ScannerDialog, submit_event: Event) -> Markup:
    label = _("Or paste a link")
    field = render_input(edit_pasted_link(), value=dialog.pasted_text, placeholder=label, aria_label=label)
    return render_form(submit_event, field, tag("button", _("Open"), type="submit"), class_="paste-link")
