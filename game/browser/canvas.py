"""Paints the board on two canvas layers: the static background, and the darts or arrows over it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from js import Path2D, ResizeObserver
from pyscript import window

from game.browser.callbacks import add_listener, create_callback
from game.browser.screen import get_element
from game.record.history import History
from game.view.board.shapes import EXTENT, FONT, Path, Shape
from game.view.board_overlay import draw_board_background, draw_overlay


@lru_cache(128)
def _create_path(outline: str) -> Any:
    return Path2D.new(outline)


class Layer:
    def __init__(self, element_id: str) -> None:
        self._canvas = get_element(element_id)
        self._context = self._canvas.getContext("2d")
        # Looking a method up on a JavaScript object costs more than calling it.
        self._fill, self._stroke = self._context.fill, self._context.stroke
        self._shapes: tuple[Shape, ...] = ()
        self._has_size = False
        # After a GPU reset, the context comes back blank and with its default transform.
        add_listener(self._canvas, "contextrestored", lambda _event: self._restore_context())

    def resize(self, pixel_size: int) -> None:
        self._canvas.width = self._canvas.height = pixel_size
        context, scale = self._context, pixel_size / (2 * EXTENT)
        context.setTransform(scale, 0, 0, scale, pixel_size / 2, pixel_size / 2)
        context.lineJoin, context.textAlign, context.textBaseline = "round", "center", "middle"
        self._has_size = True
        self._paint()

    def set_shapes(self, shapes: Iterable[Shape]) -> None:
        previous, self._shapes = self._shapes, tuple(shapes)
        if self._has_size and self._shapes != previous:
            self._paint()

    def _restore_context(self) -> None:
        if self._has_size:
            self.resize(self._canvas.width)

    def _paint(self) -> None:
        context = self._context
        context.clearRect(-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT)
        for shape in self._shapes:
            if shape.fill:
                context.fillStyle = shape.fill
            if not isinstance(shape, Path):
                context.font = f"700 {shape.size}px {FONT}"
                context.fillText(shape.text, *shape.centre)
                continue
            outline = _create_path(shape.outline)
            if shape.fill:
                self._fill(outline)
            if shape.stroke:
                context.strokeStyle, context.lineWidth = shape.stroke, shape.width
                self._stroke(outline)


class BoardCanvas:
    def __init__(self) -> None:
        self._background, self._overlay = Layer("background"), Layer("marks")
        self._pixel_size = 0
        self._on_resize = create_callback(self._resize_layers)
        ResizeObserver.new(self._on_resize).observe(get_element("face"))
        self._resolution_query: Any = None

    def paint(self, history: History, last_has_landed: bool) -> None:
        self._background.set_shapes(draw_board_background(history.setup.game))
        self._overlay.set_shapes(draw_overlay(history, last_has_landed))

    def _resize_layers(self, *_: Any) -> None:
        pixel_ratio = window.devicePixelRatio
        # Moving to a display with another pixel ratio resizes no element, so it needs a media query.
        if self._resolution_query is not None:
            self._resolution_query.onchange = None
        self._resolution_query = window.matchMedia(f"(resolution: {pixel_ratio}dppx)")
        self._resolution_query.onchange = self._on_resize
        pixel_size = round(get_element("face").getBoundingClientRect().width * pixel_ratio)
        if pixel_size and pixel_size != self._pixel_size:
            self._pixel_size = pixel_size
            for layer in (self._background, self._overlay):
                layer.resize(pixel_size)
