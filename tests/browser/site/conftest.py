import pytest

from tests.browser import engines
from tests.browser.hosting import Host

# These CSS rules would break the embed if they applied inside it.
ARTICLE_TEMPLATE = """<!doctype html><html lang="en"><title>A host</title>
<meta name="viewport" content="width=device-width">
<style>
  body {{ margin: 0; }}
  main * {{ color: red !important; font-size: 40px !important; line-height: 3 !important; }}
  button, img, iframe, span {{ display: none !important; }}
  double-six {{ padding: 50px !important; border: 9px solid !important; }}
</style>
<script src="{site}embed.js" async></script>
<main>{content}<p style="height: 3000px">More to read</p></main>"""


@pytest.fixture(scope="module")
def firefox_tab():
    with engines.launch_firefox() as tab:
        yield tab


@pytest.fixture
def publish_article(tmp_path, host):
    """A function that serves `content` on another origin, with the embed script, and returns its URL."""
    article_host = Host(tmp_path)
    (tmp_path / "favicon.ico").touch()

    def publish(content, name="article", hostname="localhost"):
        (tmp_path / f"{name}.html").write_text(
            ARTICLE_TEMPLATE.format(site=host.site_url, content=content), "utf-8"
        )
        return f"{article_host.url.replace('127.0.0.1', hostname)}{name}.html"

    yield publish
    article_host.stop()
