"""Every file of the static site."""

from game.i18n import LANGUAGES
from game.view.components.poster import render_poster_svg
from sitebuild.articles import ARTICLES, get_article_filename, render_article
from sitebuild.embed import build_embed_script, build_language_pack, render_odds_svg
from sitebuild.languages import build_language_file
from sitebuild.notices import build_notices
from sitebuild.offline import build_service_worker, get_runtime_files
from sitebuild.page import get_language_path, render_one_file_page, render_site_page
from sitebuild.steps import find_sources


def _build_shared_files() -> dict[str, bytes]:
    texts = {
        "notices.txt": build_notices(),
        **{f"{game}.svg": render_poster_svg(game) for game in ARTICLES},
        "odds.svg": render_odds_svg(),
        "embed.js": build_embed_script(),
        "index.html": render_site_page(),
    }
    return (
        get_runtime_files()
        | {path.name: path.read_bytes() for path in find_sources("assets/icons/*", "assets/manifest.json")}
        | {name: text.encode() for name, text in texts.items()}
    )


def build_site_files() -> dict[str, bytes]:
    files = _build_shared_files()
    metadata: dict[str, dict[str, str]] = {}

    def add_file(path: str, content: bytes, **file_metadata: str) -> None:
        files[path], metadata[path] = content, file_metadata

    for code in LANGUAGES:
        add_file(f"embed-{code}.js", build_language_pack(code).encode(), language=code)
        for name in ARTICLES:
            add_file(
                get_article_filename(name, code),
                render_article(name, code, is_on_site=True).encode(),
                language=code,
                article=name,
            )
        if build_language_file(code):
            add_file(get_language_path(code), build_language_file(code), language=code)
    return files | {
        "double-six.html": render_one_file_page().encode(),
        "sw.js": build_service_worker(files, metadata).encode(),
    }
