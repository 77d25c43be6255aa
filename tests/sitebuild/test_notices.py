import re

from sitebuild.notices import build_notices


def test_every_package_that_the_site_ships_has_its_terms():
    _, *parts = re.split(r"^(.+)\n=+\n\n", build_notices(), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    assert {"MarkupSafe", "segno", "pyodide", "qr", "@pyscript/core"} <= {
        title.split()[0] for title in sections
    }
    assert [title for title, text in sections.items() if not text.strip() or "{" in text[:50]] == []
