"""Runs the camera while a scanner dialog is open, and dispatches the text of each QR code that it sees."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from game.app.events import Event
from game.app.model import Dialog
from game.browser.callbacks import Timer, spawn_task
from game.screens.classroom.code_reading import read_scanned_text
from game.screens.classroom.scanner import VIDEO_ID, CameraState, ScannerDialog, set_camera_state

FRAME_INTERVAL_MS = 80
_CONSTRAINTS = {"video": {"facingMode": "environment", "width": {"ideal": 1920}, "height": {"ideal": 1080}}}
_STATES_BY_ERROR: dict[str, CameraState] = {
    "NotAllowedError": "refused",
    "SecurityError": "refused",
    "NotFoundError": "missing",
    "NotSupportedError": "missing",
    "OverconstrainedError": "missing",
}


class Camera:
    def __init__(self, get_dialog: Callable[[], Dialog | None], dispatch: Callable[[Event], None]) -> None:
        self._get_dialog, self._dispatch = get_dialog, dispatch
        self._timer = Timer(self._scan_frame)
        self._is_starting = False
        self._stream: Any = None
        self._decoder: Any = None
        self._canvas: Any = None

    def synchronize(self) -> None:
        """Start or stop the camera to match the open dialog."""
        if self._get_scanner() is None:
            self._stop()
        elif self._stream is None and not self._is_starting:
            self._is_starting = True
            spawn_task(self._start())

    def _get_scanner(self) -> ScannerDialog | None:
        dialog = self._get_dialog()
        return dialog if isinstance(dialog, ScannerDialog) and dialog.camera_state == "on" else None

    async def _start(self) -> None:
        state = await self._open_stream()
        self._is_starting = False
        if state != "on":
            self._dispatch(set_camera_state(state))
            return
        self._canvas = document.createElement("canvas")
        self._timer.start(0)
        # The dialog may have been closed while the permission prompt was showing.
        self.synchronize()

    async def _open_stream(self) -> CameraState:
        if not getattr(window.navigator, "mediaDevices", None):
            return "missing" if window.isSecureContext else "insecure"
        try:
            self._decoder = await window.doubleSix.loadQrDecoder()
        except JsException:
            return "unloaded"
        try:
            self._stream = await window.navigator.mediaDevices.getUserMedia(to_js(_CONSTRAINTS))
        except JsException as error:
            return _STATES_BY_ERROR.get(error.name, "failed")
        return "on"

    def _stop(self) -> None:
        if self._stream is not None:
            self._timer.stop()
            for track in self._stream.getTracks():
                track.stop()
            self._stream = self._canvas = None

    def _scan_frame(self) -> None:
        if not self._stream.active:
            self._dispatch(set_camera_state("failed"))
            return
        self._timer.start(FRAME_INTERVAL_MS)
        scanner, video = self._get_scanner(), document.getElementById(VIDEO_ID)
        if not (scanner and video):
            return
        if video.srcObject != self._stream:
            video.muted, video.srcObject = True, self._stream
        elif video.videoWidth and scanner.is_accepting_codes:
            text = self._decode_frame(video)
            if text and text != scanner.last_scanned_text:
                self._dispatch(read_scanned_text(text))

    def _decode_frame(self, video: Any) -> str:
        """The pixels stay in JavaScript, and each frame overwrites the last."""
        width, height = self._canvas.width, self._canvas.height = video.videoWidth, video.videoHeight
        context = self._canvas.getContext("2d", to_js({"willReadFrequently": True}))
        context.drawImage(video, 0, 0)
        return str(self._decoder.decodeImage(context.getImageData(0, 0, width, height)))
