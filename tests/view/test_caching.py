"""Memoized markup never outlives its language, and never lets text pass as markup."""

from markupsafe import Markup

from game.i18n import Language, get_language, override_language
from game.view.html.caching import memoize_by_language
from game.view.html.tags import fill_markup, tag


def test_text_is_escaped_after_equal_markup_has_been_cached():
    assert tag("p", Markup("<b>")) == "<p><b></p>"
    assert tag("p", "<b>") == "<p>&lt;b&gt;</p>"
    assert fill_markup("{name}", name=Markup("<b>")) == "<b>"
    assert fill_markup("{name}", name="<b>") == "&lt;b&gt;"


def test_equal_attribute_values_of_different_types_are_distinct():
    assert [tag("p", hidden=value) for value in (1, True)] == ['<p hidden="1"></p>', "<p hidden></p>"]


def test_a_result_is_computed_once_for_each_language():
    codes = []

    @memoize_by_language(4)
    def read_code():
        codes.append(get_language().code)
        return codes[-1]

    for code in ("en", "de", "en", "de"):
        with override_language(Language(code)):
            assert read_code() == code
    assert codes == ["en", "de"]
