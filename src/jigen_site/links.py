"""Resolves a page's links, and checks that each target and anchor exists."""

import posixpath
import re
from collections.abc import Callable, Iterator, Set
from urllib.parse import unquote, urlsplit

from pymdownx.slugs import slugify

from jigen_site.faults import Fault
from jigen_site.lesson import Lesson
from jigen_site.project import SOURCES

slug: Callable[[str, str], str] = slugify(case="lower")  # the default drops Japanese

_REFERENCE = re.compile(r"\[([^\[\]\n]+)\]\[([^\[\]\n]*)\]")


def target(lesson: Lesson, link: str) -> tuple[str, str] | None:
    """The file (as a path in the site) and the anchor that a link names; None if it is external.

    A link may follow the folders of the checkout, or of the site, where lessons/ and docs/ merge.
    """
    parts = urlsplit(link)
    if parts.scheme or parts.netloc:
        return None
    path, anchor = unquote(parts.path), unquote(parts.fragment)
    if not path:
        return lesson.uri, anchor
    name = posixpath.normpath(posixpath.join(posixpath.dirname(lesson.name), path))
    folder, _, uri = name.partition("/")
    return (uri if folder in SOURCES else f"../{name}"), anchor


def anchors(lesson: Lesson) -> set[str]:
    found: set[str] = set()
    for prose in lesson.proses():
        found.update(re.findall(r"(?:\bid=\"|\{:? *#)([^\s\"}]+)", prose.plain))
        for heading in prose.headings:
            if not heading.id:
                base = slug(re.sub(r"\]\(.*?\)", "", heading.title), "-")
                names = (f"{base}_{n}" if n else base for n in range(len(found) + 1))
                found.add(next(name for name in names if name not in found))
    return found


def link_faults(
    lesson: Lesson, uris: Set[str], anchors_of: Callable[[str], Set[str] | None]
) -> Iterator[Fault]:
    everything = "\n".join(prose.plain for prose in lesson.proses()).lower()
    for prose in lesson.proses():
        for match in _REFERENCE.finditer(prose.plain):
            if (
                not match[1].startswith("^")
                and f"[{(match[2] or match[1]).lower()}]:" not in everything
            ):
                yield Fault(prose.at(match.start()), "broken link: this reference is not defined")
        for start, end in prose.links:
            link = prose.text[start:end]
            before = prose.plain[:start]
            in_html = before.endswith(("'", '"'))
            embedded = re.search(r"(?:!\[[^\]]*\]\(|src=.)$", before)
            if (found := target(lesson, link)) is None:
                if embedded and not link.startswith("data:"):
                    yield Fault(prose.at(start), f"{link} would be a third-party request")
            elif in_html and not link.startswith("#"):
                yield Fault(
                    prose.at(start),
                    f"write the link to {link} in Markdown, so that it can be checked",
                )
            elif found[0] not in uris or not link:
                yield Fault(prose.at(start), f"broken link: {link} is not a file of the site")
            elif found[1] and (known := anchors_of(found[0])) is not None and found[1] not in known:
                yield Fault(prose.at(start), f"broken link: {found[0]} has no anchor #{found[1]}")
