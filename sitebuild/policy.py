"""The Content-Security-Policy. Each page has it in a meta tag, so the host needs no header."""

import base64
import hashlib
from collections.abc import Iterable

from markupsafe import Markup


def compute_integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def format_hash_sources(inline_texts: Iterable[str]) -> str:
    """Return the hash sources that allow exactly the scripts or styles in `inline_texts`."""
    return " ".join(f"'{compute_integrity(text.encode())}'" for text in inline_texts)


def render_policy_tag(**allowed_sources: str) -> Markup:
    """Deny all but `allowed_sources`: `img_src="'self'"` allows same-origin images."""
    directives = {"default_src": "'none'", "base_uri": "'none'", "form_action": "'none'"} | allowed_sources
    content = "; ".join(f"{name.replace('_', '-')} {sources}" for name, sources in directives.items())
    return Markup(f'<meta http-equiv="Content-Security-Policy" content="{content}">')
