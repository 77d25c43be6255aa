"""A keypad for entering the face of one die."""

from collections.abc import Callable

from markupsafe import Markup

from game.app.events import Event
from game.i18n import _
from game.rules.dice import FACES
from game.rules.errors import RollError
from game.view.html.icons import render_die
from game.view.html.tags import button, tag, to_aria_boolean


def render_face_pad(
    create_event: Callable[[int], Event], is_enabled: bool = True, id_prefix: str = "face"
) -> Markup:
    disabled = to_aria_boolean(not is_enabled)
    faces = (
        button(
            render_die(face),
            create_event(face),
            data_key=face,
            id=f"{id_prefix}-{face}",
            aria_label=face,
            aria_disabled=disabled,
        )
        for face in FACES
    )
    return tag("div", *faces, class_="pad", role="group", aria_label=_("Faces of a die"), dir="ltr")


def validate_entered_face(digit: int) -> int:
    if digit not in FACES:
        raise RollError(_("A die shows 1 to 6: enter each die, not their total."))
    return digit
