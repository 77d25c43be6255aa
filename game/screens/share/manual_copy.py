"""Text for the user to copy, when the page cannot write to the clipboard."""

from dataclasses import dataclass

from game.app.events import event
from game.app.model import Model, NestedDialog
from game.i18n import _
from game.view.dialog import DialogContent, RenderContext
from game.view.html.tags import tag


@dataclass(frozen=True)
class ManualCopyDialog(NestedDialog):
    text: str


@event
def open_manual_copy(model: Model, text: str) -> Model:
    dialog = model.dialog
    return model.open_dialog(
        ManualCopyDialog(dialog.parent if isinstance(dialog, ManualCopyDialog) else dialog, text)
    )


TEXT_AREA_ID = "text-to-copy"


def render_manual_copy(dialog: ManualCopyDialog, context: RenderContext) -> DialogContent:
    text_area = tag("textarea", dialog.text, id=TEXT_AREA_ID, readonly=True, rows=6, dir="ltr")
    content = tag("label", tag("span", _("Copy this text:")), text_area, class_="stacked")
    return DialogContent("manual-copy", _("Copy"), content)
