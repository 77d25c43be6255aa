"""Links, files, QR codes, the embed code and printing."""

from game.screens.share.manual_copy import ManualCopyDialog, render_manual_copy
from game.screens.share.qr_code import QrCodeDialog, render_qr_code_dialog
from game.screens.share.state import ShareDialog
from game.screens.share.view import render_selected_paper, render_share_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(ManualCopyDialog, render_manual_copy),
    DialogView(QrCodeDialog, render_qr_code_dialog),
    DialogView(ShareDialog, render_share_dialog, render_paper=render_selected_paper),
)
