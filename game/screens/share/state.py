"""State and events of the Share dialog."""

from dataclasses import dataclass, replace
from typing import Literal

from game.app.effects import DownloadFile, PrintPage
from game.app.events import edit_in, event, event_in
from game.app.model import Dialog, Model
from game.storage.sharing import serialize_match_file
from game.view.spreadsheet import format_sheet_csv

ShareTab = Literal["match", "setup"]
PaperType = Literal["match", "blank", "chart"]


@dataclass(frozen=True)
class ShareDialog(Dialog):
    """An empty `view`, `theme` or `accent` leaves that attribute of the embed at its default."""

    is_draft = True

    tab: ShareTab = "match"
    paper: PaperType = "match"
    includes_names: bool = False
    view: str = "try"
    theme: str = ""
    accent: str = ""


@event
def open_share(model: Model) -> Model:
    # Including names is opt-in each time that the dialog opens.
    draft = model.get_draft(ShareDialog) or ShareDialog()
    return model.open_dialog(ShareDialog(view=draft.view, theme=draft.theme, accent=draft.accent))


@event_in(ShareDialog)
def select_share_tab(dialog: ShareDialog, model: Model, tab: ShareTab) -> ShareDialog:
    return replace(dialog, tab=tab)


@event_in(ShareDialog)
def print_paper(dialog: ShareDialog, model: Model, paper: PaperType) -> Model:
    return model._replace(dialog=replace(dialog, paper=paper)).add_effects(PrintPage())


@edit_in(ShareDialog)
def set_share_names(dialog: ShareDialog, model: Model, is_checked: bool) -> ShareDialog:
    return replace(dialog, includes_names=is_checked)


@edit_in(ShareDialog)
def set_embed_view(dialog: ShareDialog, model: Model, view: str) -> ShareDialog:
    return replace(dialog, view=view)


@edit_in(ShareDialog)
def set_embed_theme(dialog: ShareDialog, model: Model, theme: str) -> ShareDialog:
    return replace(dialog, theme=theme)


@edit_in(ShareDialog)
def set_embed_accent(dialog: ShareDialog, model: Model, accent: str) -> ShareDialog:
    return replace(dialog, accent=accent)


@event
def save_match_file(model: Model) -> Model:
    return model.add_effects(DownloadFile(serialize_match_file(model.match)))


@event
def export_csv(model: Model, delimiter: str) -> Model:
    return model.add_effects(
        DownloadFile(format_sheet_csv(model.match.visible_history, delimiter), extension="csv")
    )
