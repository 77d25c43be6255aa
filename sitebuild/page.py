"""Renders index.html for the site and for the one-file edition."""

import base64
import json
import tomllib
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote

from jinja2 import StrictUndefined, Template
from markupsafe import Markup

from game.i18n import LANGUAGES, _, override_language
from game.storage.database import SCHEMA
from game.view.components.poster import render_poster_svg
from sitebuild import runtime
from sitebuild.articles import ARTICLES, build_article_style, get_article_filename, render_article
from sitebuild.languages import build_language_file, compile_language
from sitebuild.notices import build_notices
from sitebuild.offline import (
    add_version_marker,
    build_file_entry,
    get_hashed_path,
    get_runtime_files,
    get_runtime_paths,
)
from sitebuild.policy import format_hash_sources, render_policy_tag
from sitebuild.steps import ROOT
from sitebuild.styles import build_game_style, read_palettes
from sitebuild.templates import build_script, get_language_attributes, render_template, to_inline_json

SITE_LINKS = Markup("""<link rel="icon" href="icon.svg">
<link rel="apple-touch-icon" href="icon-192.png">
<link rel="manifest" href="manifest.json">""")
DATA_SCRIPT = Markup('<script type="text/plain" id="{}">{}</script>')


def get_language_path(code: str) -> str:
    return get_hashed_path(f"language-{code}.bin", build_language_file(code))


def render_site_page() -> str:
    files, paths = get_runtime_files(), get_runtime_paths()
    imports = {name: f"./{paths[name]}" for name in runtime.build_js_modules()}
    compressed = [
        build_file_entry(paths[name], files[paths[name]]) for name in runtime.build_compressed_files()
    ]
    page = _render_page(
        imports,
        manifest={
            "compressed": compressed,
            "preload": [url for name, url in imports.items() if name not in ("decompressor", "qr-decoder")],
            "languages": _describe_languages(lambda name: {"url": name}),
        },
        links=SITE_LINKS,
        csp_source="'self'",
        manifest_src="'self'",
        worker_src="'self'",
    )
    return add_version_marker(page)


def render_one_file_page() -> str:
    compressed = runtime.build_compressed_files()
    binary = compressed | {get_language_path(code): build_language_file(code) for code in LANGUAGES}
    data = [DATA_SCRIPT.format(name, base64.b64encode(content).decode()) for name, content in binary.items()]
    data += [
        DATA_SCRIPT.format(
            get_article_filename(name, code), to_inline_json(render_article(name, code, is_on_site=False))
        )
        for name in ARTICLES
        for code in LANGUAGES
    ]
    icon = _create_data_url("image/svg+xml", (ROOT / "assets/icons/icon.svg").read_text("utf-8"))
    return _render_page(
        {name: _create_module_url(name, module) for name, module in runtime.build_js_modules().items()},
        manifest={
            "isOneFile": True,
            "compressed": [{"id": name} for name in compressed],
            "preload": [],
            "languages": _describe_languages(lambda name: {"id": name}),
        },
        links=Markup('<link rel="icon" href="{}">').format(icon),
        csp_source="data:",
        data=[*data, Markup('<template id="notices">{}</template>').format(build_notices())],
        # An article opens from a blob, and so inherits this page's policy.
        other_styles=[build_article_style()],
    )


def _describe_languages(locate_file: Callable[[str], Mapping[str, str]]) -> dict[str, object]:
    """Return the loader's data for each language. `locate_file` maps a path to its URL or element ID."""
    descriptions: dict[str, object] = {}
    for code in LANGUAGES:
        size = len(build_language_file(code))
        with override_language(compile_language(code)):
            descriptions[code] = {
                **get_language_attributes(),
                "title": _("Double Six: dice darts and dice archery"),
                "loading": render_template("loading.html"),
                "file": {**locate_file(get_language_path(code)), "size": size} if size else None,
                "articles": {name: locate_file(get_article_filename(name, code)) for name in ARTICLES},
            }
    return descriptions


def _render_page(
    imports: Mapping[str, str],
    manifest: Mapping[str, object],
    links: Markup,
    csp_source: str,
    data: Iterable[Markup] = (),
    other_styles: Iterable[str] = (),
    **directives: str,
) -> str:
    """Render index.html. `csp_source` is the Content-Security-Policy source for scripts and images."""
    import_map, style = to_inline_json({"imports": imports}), build_game_style()
    head = build_script("head", PALETTES=read_palettes(), IS_ONE_FILE="isOneFile" in manifest)
    loader = build_script("loader", DATABASE=SCHEMA._asdict())
    scripts = [
        Markup('<script type="importmap">{}</script>').format(import_map),
        *data,
        Markup('<script type="application/json" id="manifest">{}</script>').format(to_inline_json(manifest)),
        Markup("<script>{}</script>").format(loader),
    ]
    return _load_page_template().render(
        policy=render_policy_tag(
            script_src=f"{csp_source} 'wasm-unsafe-eval' {format_hash_sources([head, import_map, loader])}",
            style_src=format_hash_sources([style, *other_styles]),
            img_src=csp_source,
            connect_src=" ".join(sorted({csp_source, "data:"})),
            **directives,
        ),
        head=Markup("<script>{}</script>\n{}\n<style>{}</style>").format(head, links, style),
        posters={game: render_poster_svg(game) for game in ARTICLES},
        content=render_template("loading.html"),
        # As JSON, the settings need neither a request nor PyScript's TOML parser.
        config=json.dumps(tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8"))),
        scripts=Markup("\n").join(scripts),
    )


def _load_page_template() -> Template:
    """Load index.html. Its Jinja tags are HTML comments, so the unbuilt file is a valid help page."""
    template: Template = Template(
        (ROOT / "index.html").read_text("utf-8"),
        block_start_string="<!--{%",
        block_end_string="%}-->",
        variable_start_string="<!--{{",
        variable_end_string="}}-->",
        comment_start_string="<!--{#",
        comment_end_string="#}-->",
        autoescape=True,
        undefined=StrictUndefined,
    )
    return template


def _create_module_url(name: str, source: str) -> str:
    """Without `sourceURL`, every frame of a stack trace holds the whole data URL, which is slow to parse."""
    return _create_data_url("text/javascript", f"{source}\n//# sourceURL={name}")


def _create_data_url(mime_type: str, content: str) -> str:
    """Percent-encode only what a URL requires, which is a quarter shorter than base 64."""
    printable = "".join(chr(code) for code in range(32, 127) if chr(code) not in "%#?")
    return f"data:{mime_type};charset=utf-8,{quote(content, safe=printable)}"
