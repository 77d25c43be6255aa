"""The pictures that help with a step: a number line, pips to count, or the rolls that make a total."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from game.rules.chart import ROLLS_BY_TOTAL
from game.sums.steps import MAX_PIPS, Step
from game.view.html.icons import render_dice
from game.view.html.tags import EMPTY_MARKUP, tag, void_tag

WIDTH, HEIGHT = 300, 72
MARGIN = 26
AXIS_Y = 46
MAX_JUMPS = 3
PIP_PITCH = WIDTH // MAX_PIPS


def render_step_picture(steps: Sequence[Step], step_index: int, is_numbered: bool) -> Markup:
    """Render the picture of `steps[step_index]`. If `is_numbered`, pips show the count so far."""
    step = steps[step_index]
    match step.picture:
        case "line":
            jumps = [other for other in steps if other.picture == "line"]
            page, current = divmod(jumps.index(step), MAX_JUMPS)
            return render_number_line(jumps[page * MAX_JUMPS :][:MAX_JUMPS], current)
        case "pips":
            return _render_pips(step, is_numbered)
        case "rolls":
            return tag("div", *map(render_dice, ROLLS_BY_TOTAL[step.operands[0]]), class_="sum-rolls")
    return EMPTY_MARKUP


def render_number_line(jumps: Sequence[Step], current: int) -> Markup:
    """Label the landing points before `jumps[current]`. Numbers rise to the right in every language."""
    direction = -1 if jumps[0].operation == "−" else 1
    # Not to scale, or a jump of 1 beside one of 50 would have no room for its labels.
    weights = [min(jump.operands[1], 10) + 4 for jump in jumps]
    scale = direction * (WIDTH - 2 * MARGIN) / sum(weights)
    x = WIDTH / 2 - direction * (WIDTH / 2 - MARGIN)
    shapes = [
        void_tag("path", d=f"M4 {AXIS_Y}H{WIDTH - 4}"),
        _render_label(x, HEIGHT - 3, jumps[0].operands[0]),
    ]
    for index, (jump, weight) in enumerate(zip(jumps, weights, strict=True)):
        end = x + weight * scale
        landing = jump.answer if index < current else "?" if index == current else ""
        css_class = "jump later" if index > current else "jump"
        shapes += [
            tag("g", *_iter_jump_shapes(jump, x, end), class_=css_class),
            _render_label(end, HEIGHT - 3, landing),
        ]
        x = end
    return _render_svg(shapes, "0 0", WIDTH, HEIGHT)


def _iter_jump_shapes(jump: Step, start: float, end: float) -> Iterator[Markup]:
    size, middle = jump.operands[1], (start + end) / 2
    tick_count = size // 10 if size > 10 and size % 10 == 0 else size
    ticks = (start + (end - start) * index / tick_count for index in range(tick_count + 1))
    yield void_tag("path", d="".join(f"M{x:.1f} {AXIS_Y - 4}v9" for x in ticks), class_="ticks")
    yield void_tag("path", d=f"M{start:.1f} {AXIS_Y}Q{middle:.1f} -4 {end:.1f} {AXIS_Y}")
    yield void_tag("circle", cx=f"{end:.1f}", cy=AXIS_Y, r=4)
    yield _render_label(middle, 15, f"{jump.operation}{size}")


def _render_pips(step: Step, is_numbered: bool) -> Markup:
    first, second = (*step.operands, 0)[:2]
    is_subtraction = step.operation == "−"
    classes = (
        ["first"] * (first - second) + ["subtracted"] * second
        if is_subtraction
        else ["first"] * first + ["second"] * second
    )
    shapes = []
    for index, css_class in enumerate(classes):
        x = (index + 0.5) * PIP_PITCH
        shapes.append(void_tag("circle", cx=x, cy=14, r=10, class_=css_class))
        if css_class == "subtracted":
            shapes.append(void_tag("path", d=f"M{x - 10} 24l20-20"))
        elif is_numbered and index + 1 < int(step.answer):
            shapes.append(_render_label(x, 43, index + 1))
    return _render_svg(shapes, f"{(len(classes) * PIP_PITCH - WIDTH) / 2} 0", WIDTH, 48)


def _render_label(x: float, y: float, text: object) -> Markup:
    return tag("text", str(text), x=f"{x:.1f}", y=y)


def _render_svg(shapes: list[Markup], origin: str, width: int, height: int) -> Markup:
    return tag("svg", *shapes, viewBox=f"{origin} {width} {height}", class_="sum-picture", aria_hidden="true")
