"""The Markdown that pages are written in, and the anchors that it gives them."""

import re
from html import unescape
from typing import Any

from markdown import markdown
from pymdownx.slugs import slugify

from jigen_site.lesson.model import CAPTION, FOLDED_BOXES, OPEN_BOXES, Lesson
from jigen_site.render.draft import Draft


def _box_types(boxes: dict[str, str]) -> list[dict[str, str]]:
    return [{"name": n, "class": n, "title": t} for n, t in boxes.items() if n != "details"]


EXTENSIONS: dict[str, dict[str, Any]] = {
    "tables": {},
    "attr_list": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "toc": {
        "slugify": slugify(case="lower"),  # the default drops Japanese
        "permalink": True,
        "permalink_title": "この節へのリンク",
        "toc_depth": 3,
    },
    "jigen_site.render.commonmark": {},
    "pymdownx.tilde": {"subscript": False, "smart_delete": False},
    "pymdownx.tasklist": {},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {},
    "pymdownx.blocks.admonition": {"types": _box_types(OPEN_BOXES)},
    "pymdownx.blocks.details": {"types": _box_types(FOLDED_BOXES)},
    "pymdownx.blocks.caption": {"types": [{"name": CAPTION, "prefix": "図{}"}]},
}
_ID = re.compile(r"""<\w[^<>]*?\sid=(["'])(.*?)\1""")


def plain_html(lesson: Lesson) -> str:
    """The page without MkDocs: its code has no colours, and its slots are empty."""
    uncoloured = EXTENSIONS | {"pymdownx.highlight": {"use_pygments": False}}
    text = Draft(lesson).markdown()
    return markdown(text, extensions=list(uncoloured), extension_configs=uncoloured)


def anchors(html: str) -> set[str]:
    return {unescape(match[2]) for match in _ID.finditer(html)}
