"""The playing screen and its menu."""

from game.screens.play.menu import MenuDialog, render_menu_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (DialogView(MenuDialog, render_menu_dialog),)
