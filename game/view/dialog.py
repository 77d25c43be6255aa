"""The types that a screen uses to present a dialog."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from markupsafe import Markup

from game.app.forecast import Forecast
from game.app.model import Dialog, Model
from game.view.links import Site


class RenderContext(NamedTuple):
    """The inputs to a dialog's `render` function."""

    model: Model
    forecast: Forecast
    site: Site
    is_prepared: bool = True  # false while the dialog's `prepare` has slices left


class DialogContent(NamedTuple):
    name: str  # the `data-name` attribute; when it changes, the content is replaced instead of morphed
    title: str
    content: Markup
    size: Literal["narrow", "wide", "full"] = "narrow"
    is_printable: bool = False  # true if the browser's print command prints the dialog, not the match


class DialogView[D: Dialog](NamedTuple):
    """The functions that present one dialog type. Each screen's package lists its own in `DIALOG_VIEWS`."""

    dialog_type: type[D]
    render: Callable[[D, RenderContext], DialogContent]
    # Slow work, in resumable slices. The dialog is rendered before and after it.
    prepare: Callable[[D, Model], Iterator[None]] | None = None
    # Empty markup falls back to the dialog's own content if that prints, and otherwise to the match.
    render_paper: Callable[[Model, D], Markup] | None = None
