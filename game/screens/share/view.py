"""Markup of the Share dialog: files, links, printing and the embed code."""

from markupsafe import Markup

from game.app.effects import choose_file, copy_text
from game.app.model import Model
from game.i18n import _, get_language
from game.screens.match.paste import open_paste_dialog
from game.screens.share.blank_sheet import render_blank_sheet
from game.screens.share.embed_code import build_embed_code, render_embed_element
from game.screens.share.paper import render_chart_paper
from game.screens.share.qr_code import show_qr_code
from game.screens.share.state import (
    PaperType,
    ShareDialog,
    ShareTab,
    export_csv,
    print_paper,
    save_match_file,
    select_share_tab,
    set_embed_accent,
    set_embed_theme,
    set_embed_view,
    set_share_names,
)
from game.view.components.tabs import render_tabs
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_checkbox, render_input, render_note, render_radio_group, render_tiles
from game.view.html.tags import EMPTY_MARKUP, button, join_markup, tag
from game.view.links import build_match_link, build_setup_link
from game.view.match_text import describe_setup

# The colour picker's initial value.
DEFAULT_ACCENT = "#12683c"


def render_share_dialog(dialog: ShareDialog, context: RenderContext) -> DialogContent:
    title = _("Save, share, print")
    if not context.site.base_url:
        return DialogContent("share", title, _render_match_panel(context))
    titles: dict[ShareTab, str] = {"match": _("This match"), "setup": _("This setup")}
    panel = (
        _render_match_panel(context)
        if dialog.tab == "match"
        else _render_setup_section(dialog, context) + _render_embed_section(dialog, context)
    )
    return DialogContent(
        "share", title, render_tabs(title, titles, dialog.tab, select_share_tab, panel), "wide"
    )


def render_selected_paper(model: Model, dialog: ShareDialog) -> Markup:
    render = {"blank": render_blank_sheet, "chart": render_chart_paper}.get(dialog.paper)
    return render(model.match.history.setup) if render else EMPTY_MARKUP


def _render_match_panel(context: RenderContext) -> Markup:
    papers: dict[PaperType, str] = {
        "match": _("Score sheet"),
        "blank": _("A blank sheet"),
        "chart": _("The chart"),
    }
    return join_markup(
        [
            # An export would reveal the answer to a pending question.
            "" if context.model.match.quiz_state else _render_export_section(context),
            tag("h3", _("Print")),
            render_tiles(*(button(label, print_paper(paper)) for paper, label in papers.items())),
            tag("h3", _("Bring in a match")),
            render_tiles(
                button(_("Open a file"), choose_file()),
                button(_("Enter rolls from paper"), open_paste_dialog()),
            ),
        ]
    )


def _render_export_section(context: RenderContext) -> Markup:
    site, heading = context.site, tag("h3", _("Save and share"))
    file_buttons = (
        button(_("Save as a file"), save_match_file()),
        button(_("Export as CSV"), export_csv(site.get_list_separator())),
    )
    if not site.base_url:
        return heading + render_tiles(*file_buttons)
    link_button = button(_("Copy match link"), copy_text(build_match_link(site, context.model.match)))
    return (
        heading
        + render_tiles(link_button, *file_buttons)
        + render_note(_("The link holds the names and every roll. No server sees them."))
    )


def _render_setup_section(dialog: ShareDialog, context: RenderContext) -> Markup:
    link = build_setup_link(context.site, context.model.match, dialog.includes_names)
    return join_markup(
        [
            tag("h3", describe_setup(context.model.match.history.setup)),
            render_note(
                _("The link starts this game on any device, in this language.")
                if get_language().is_chosen
                else _("The link starts this game on any device.")
            ),
            render_tiles(
                button(_("Copy setup link"), copy_text(link)),
                button(_("QR code"), show_qr_code(link, describe_setup(context.model.match.history.setup))),
            ),
            render_checkbox(_("Include the players’ names"), set_share_names(), dialog.includes_names),
        ]
    )


def _render_embed_section(dialog: ShareDialog, context: RenderContext) -> Markup:
    match = context.model.match
    views = {
        "try": _("Quick game"),
        "": _("Full game"),
        "chart": _("Chart"),
        "odds": _("Odds"),
        "lab": _("Dice lab"),
    }
    # Translators: an embedded game takes the light or dark look of the web page around it.
    themes = {"": _("Like the page"), "light": _("Light"), "dark": _("Dark")}
    picker = render_input(set_embed_accent(), type="color", value=dialog.accent or DEFAULT_ACCENT)
    reset_button = (
        button(_("Reset"), set_embed_accent().with_value(""), class_="quiet")
        if dialog.accent
        else EMPTY_MARKUP
    )
    options = (
        render_radio_group(_("Show"), set_embed_view(), views, dialog.view),
        render_radio_group(_("Theme"), set_embed_theme(), themes, dialog.theme),
        tag("div", tag("label", _("Accent colour"), picker), reset_button, class_="share-accent"),
        button(
            _("Copy embed code"), copy_text(build_embed_code(context.site, dialog, match)), class_="primary"
        ),
    )
    preview = tag(
        "div",
        render_embed_element(dialog, match, inert="inert"),
        class_="share-preview",
        role="img",
        aria_label=_("Preview"),
    )
    columns = tag("div", tag("div", *options), preview, class_="columns")
    return tag("h3", _("On your own web page"), class_="share-embed") + columns
