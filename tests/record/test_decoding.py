import pytest

from game.record.decoding import decode_json, decode_text, is_json
from game.rules.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_unicode_encodings_are_decoded(encoding):
    text = ' {"name": "Zoë"}'
    data = text.encode(encoding)
    assert (is_json(data), decode_json(data), decode_text(data)) == (True, text, text)
    assert not is_json("Zoë: 34".encode(encoding))


def test_an_invalid_byte_is_refused_in_json_and_replaced_in_text():
    data = "Ann\nZoë".encode("cp1252")
    assert decode_text(data) == "Ann\nZo\ufffd"
    with pytest.raises(InputError, match=r"line 2: .*save it as UTF-8"):
        decode_json(data)
