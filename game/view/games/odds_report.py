"""The data types of a setup's odds, which the page, the terminal and the JSON all read."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from game.i18n import _, format_number
from game.odds.distribution import Distribution, Number
from game.rules.chart import Landing
from game.rules.dice import Roll
from game.view.text.chances import format_fine_percent, format_scientific, spoken_chance

MAX_DENOMINATOR = 1_000_000
MAX_ROWS = 45
# The values in each tail of this probability share one row.
TAIL_QUANTILE = 0.001

Row = dict[str, Any]


class Figure(NamedTuple):
    key: str
    label: str
    value: Number
    is_chance: bool = True

    @property
    def text(self) -> str:
        return spoken_chance(self.value) if self.is_chance else format_rounded(self.value)


class Column(NamedTuple):
    key: str
    heading: str
    formatter: Callable[[Any], str] = str


class OddsTable(NamedTuple):
    key: str
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Row]

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    @property
    def cells(self) -> list[list[str]]:
        return [[column.formatter(row[column.key]) for column in self.columns] for row in self.rows]


class Plot(NamedTuple):
    """A distribution, displayed as a chart and as a table. `unit` is the heading of its values."""

    key: str
    caption: str
    unit: str
    distribution: Distribution

    @property
    def central_range(self) -> range:
        """The range of values between the tail quantiles."""
        distribution = self.distribution
        return range(
            distribution.compute_quantile(TAIL_QUANTILE), distribution.compute_quantile(1 - TAIL_QUANTILE) + 1
        )

    @property
    def table(self) -> OddsTable:
        distribution, span = self.distribution, self.central_range
        values = [value for value in distribution.values if value in span]
        band_width = next(
            band_width for band_width in (1, 5, 10, 20, 50) if len(values) <= MAX_ROWS * band_width
        )
        starts = sorted({value - value % band_width for value in values})
        bands: list[tuple[int | None, int | None]] = [(low, low + band_width - 1) for low in starts]
        if distribution.values[0] < starts[0]:
            bands[0] = (None, starts[0] + band_width - 1)
        if distribution.high >= starts[-1] + band_width:
            bands[-1] = (starts[-1], None)
        columns = [Column("band", self.unit, lambda band: format_band(*band)), create_chance_column()]
        if len(values) == len(distribution.values) and distribution.is_exact:
            columns.append(Column("chance", _("Precisely"), format_precise))
        columns.append(Column("at_most", _("This or less"), format_fine_percent))
        return OddsTable(
            self.key, self.caption, columns, [_build_band_row(distribution, *band) for band in bands]
        )


class Section(NamedTuple):
    key: str
    figures: Sequence[Figure]
    parts: Sequence[OddsTable | Plot]
    note: str = ""


class ChartLine(NamedTuple):
    """A row of a game's chart. `landing` is None if the row groups several landings under one rule."""

    rolls: tuple[Roll, ...]
    dice: str
    lands_in: str
    points: tuple[int, ...]
    landing: Landing | None = None
    is_changed: bool = False


def to_distribution(chances: Mapping[int, float]) -> Distribution:
    values = range(min(chances), max(chances) + 1)
    ways = [round(chances.get(value, 0) * 2**60) for value in values]
    return Distribution(values.start, ways, sum(ways), is_exact=False)


def format_rounded(value: Number) -> str:
    return format_number(float(value), 1, trim=True)


def format_precise(value: Number) -> str:
    """Return a fraction if its denominator is at most `MAX_DENOMINATOR`, otherwise a decimal."""
    if isinstance(value, Fraction) and value.denominator <= MAX_DENOMINATOR:
        return str(value)
    return (
        format_scientific(value)
        if 0 < value < 1e-6
        else format_number(float(value), 0 if value == int(value) else 9)
    )


def create_chance_column() -> Column:
    return Column("chance", _("Chance"), format_fine_percent)


def format_band(low: int | None, high: int | None) -> str:
    """Format the inclusive range from `low` to `high`. None leaves that end open."""
    if low is None or high is None:
        return _("{number} or less", number=high) if low is None else _("{number} or more", number=low)
    return str(low) if low == high else _("{low} to {high}", low=low, high=high)


def _build_band_row(distribution: Distribution, low: int | None, high: int | None) -> Row:
    upper_bound = distribution.high if high is None else high
    chance = distribution.between(distribution.low if low is None else low, upper_bound)
    return {
        "band": (low, high),
        "chance": chance,
        "at_most": 1.0 if high is None else distribution.at_most(upper_bound),
    }
