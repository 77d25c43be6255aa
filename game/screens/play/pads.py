"""Chooses the keypad for real dice on the playing screen."""

from typing import Literal

from markupsafe import Markup

from game.app.model import Model
from game.rules.dice import get_dice_count
from game.rules.totals import accepts_all_totals
from game.screens.play.throwing import enter_face, enter_pair, enter_total
from game.view.components.face_pad import render_face_pad
from game.view.components.roll_pads import render_pair_pad, render_total_pad

PadType = Literal["totals", "pairs", "faces"]


def get_two_dice_pad_type(model: Model) -> PadType:
    """Return the match's usual pad, whose height the layout keeps while another pad replaces it."""
    if (model.url_overrides.pad or model.preferences.pad) == "faces":
        return "faces"
    # As a stored preference, "pairs" is the default and means one tap. Only a URL requests the 21 pairs.
    if model.url_overrides.pad == "pairs":
        return "pairs"
    return "totals" if accepts_all_totals(model.match.history.setup) else "faces"


def get_pad_type(model: Model) -> PadType:
    position, pad_type = model.match.history.position, get_two_dice_pad_type(model)
    needs_faces = pad_type == "totals" and model.match.needs_faces(position)
    return "faces" if needs_faces or get_dice_count(position.due) == 1 else pad_type


def render_pad(model: Model) -> Markup:
    is_enabled = model.match.is_human_turn
    match get_pad_type(model):
        case "totals":
            return render_total_pad(model.match.history.setup, enter_total, enter_pair, is_enabled)
        case "pairs":
            return render_pair_pad(enter_pair, is_enabled)
        case "faces":
            return render_face_pad(enter_face, is_enabled)
