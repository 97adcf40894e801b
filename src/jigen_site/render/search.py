"""The search index: each section's plain text, and what the glossary says of its terms."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import unquote, urljoin

from jigen_site.lesson.model import Lesson
from jigen_site.render.terms import GLOSSARY

_HEADING = re.compile(r'<h([1-4]) id="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)
_NAMES = re.compile(r"(?:英語|別名)：([^／<]+)")
# These mention many things and teach none.
_PASSING_SECTIONS = {"まとめ", "演習"}
_PASSING_PAGES = ("api.md", "credits.md", "index.md", "notation.md", "writing.md", "exam/")


@dataclass
class Section:
    url: str
    page: str
    parent: str  # the title of the section that it is part of
    title: str
    text: str
    code: str
    strong: list[str]  # a term is set in bold where it is taught
    passing: bool
    names: list[str]  # a glossary entry's term, synonyms and English names
    taught_at: list[str] = field(default_factory=list)  # the sections that such an entry links to


def entries(html: str, url: str, lesson: Lesson) -> list[Section]:
    """A page's part of the index."""
    parts = _HEADING.split(re.sub(r'<a class="headerlink".*?</a>', "", html))[1:]
    found, chapter = [], ""
    for level, anchor, heading, body in zip(*(parts[at::4] for at in range(4)), strict=True):
        title = _plain(heading)
        chapter = title if level == "2" else chapter
        section = Section(
            url=url.removeprefix("./") + ("" if level == "1" else f"#{anchor}"),
            page=lesson.title,
            parent=chapter if level > "2" else "",
            title=title,
            text=_plain(re.sub(r"<pre.*?</pre>", " ", body, flags=re.DOTALL)),
            code=_plain(" ".join(re.findall(r"<pre.*?</pre>", body, re.DOTALL))),
            strong=[_plain(term) for term in re.findall(r"<strong>(.*?)</strong>", body)],
            passing=chapter in _PASSING_SECTIONS or lesson.uri.startswith(_PASSING_PAGES),
            names=[],
        )
        if lesson.uri == GLOSSARY and (lines := _NAMES.findall(body)):
            section.names = [
                title,
                *(name.strip() for name in unescape("、".join(lines)).split("、")),
            ]
            links = re.findall(r'href="([^"]*)"', body)
            section.taught_at = [unquote(urljoin(f"/{url}", link))[1:] for link in links]
        found.append(section)
    return found


def index(pages: Iterable[list[Section]]) -> str:
    sections = [section for page in pages for section in page]
    teaches: dict[str, list[str]] = {}
    for entry in sections:
        for url in entry.taught_at:
            teaches.setdefault(url, []).append(entry.title)
    listed = [vars(section) | {"teaches": teaches.get(section.url, [])} for section in sections]
    for each in listed:
        del each["taught_at"]
    return json.dumps(listed, ensure_ascii=False, separators=(",", ":"))


def _plain(html: str) -> str:
    spaced = re.sub(r"</(?:p|li|t[hd]|summary|label)>", " ", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", spaced)).split())
