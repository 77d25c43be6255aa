from fractions import Fraction

import pytest

from game.view.text.chances import format_fine_percent, format_scientific, format_whole_percent, spoken_chance


@pytest.mark.parametrize(
    ("chance", "whole", "fine", "spoken"),
    [
        (0.0, "0%", "0%", "no chance"),
        (1e-15, "<1%", "<0.1%", "1 in about 10¹⁵"),
        (1 / 36**18, "<1%", "<0.1%", "1 in about 10²⁸"),
        (1 / 2_176_782_336, "<1%", "<0.1%", "1 in about 10⁹"),
        (1 / 1_679_616, "<1%", "<0.1%", "1 in 1,680,000"),
        (1 / 46656, "<1%", "<0.1%", "1 in 46,656"),
        (115 / 46656, "<1%", "0.2%", "1 in 406"),
        (Fraction(1, 36), "3%", "2.8%", "1 in 36"),
        (0.028355107, "3%", "2.8%", "2.8%"),
        (3747 / 46656, "8%", "8.0%", "8%"),
        (0.5, "50%", "50.0%", "1 in 2"),
        (0.540402598, "54%", "54.0%", "54%"),
        (30 / 36, "83%", "83.3%", "5 in 6"),
        (0.996, ">99%", "99.6%", "over 99%"),
        (1 - 1e-15, ">99%", ">99.9%", "over 99%"),
        (1.0, "100%", "100%", "certain"),
    ],
)
def test_each_chance_format(chance, whole, fine, spoken):
    assert (format_whole_percent(chance), format_fine_percent(chance), spoken_chance(chance)) == (
        whole,
        fine,
        spoken,
    )


def test_a_tiny_chance_keeps_three_significant_digits():
    assert format_scientific(36**-18) == "9.70×10⁻²⁹"
