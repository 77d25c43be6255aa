import pytest

from game.screens.share.qr_code import render_qr_card
from tests.support.classroom import strip_markup
from tests.support.hand_in import scan_code


@pytest.mark.parametrize(
    "link", ["https://example.org/#game=darts", "https://example.org/#" + "x" * 2000], ids=len
)
def test_a_code_decodes_to_its_link(link):
    assert scan_code(render_qr_card(link, "")) == link


@pytest.mark.parametrize(
    "host", ["127.0.0.1:8066", "localhost", "[::1]:80", "192.168.1.7", "localhost.example.org"]
)
def test_a_loopback_link_shows_a_warning(host):
    assert ("cannot open" in strip_markup(render_qr_card(f"http://{host}/", ""))) == (
        host[:3] != "192" and "org" not in host
    )


def test_a_link_too_long_for_a_code_is_refused():
    assert "too long" in render_qr_card("https://example.org/#" + "x" * 3000, "")
