"""Writes a lesson as Markdown for the site, with slots where formulas and results will go.

Nothing that a cell prints passes through Markdown, so printed text stays text, and a page can be
rendered while its code is still running.
"""

import posixpath
import re
from dataclasses import dataclass, field
from urllib.parse import quote

from nbformat.v4 import new_output

from jigen_site.lesson import links
from jigen_site.lesson.edits import edited, tidying
from jigen_site.lesson.model import BoxEnd, BoxStart, Cell, Lesson, Listing
from jigen_site.lesson.prose import Formula, Prose
from jigen_site.lesson.tags import less_than_signs
from jigen_site.render.choices import radio_buttons
from jigen_site.render.ipynb import code_cell, notebook_json, text_cell

SLOT = re.compile("\ue000(\\d+)\ue001")  # private-use characters, which Markdown leaves alone
_URL_MARKS = "%/:?#@!$&'()*+,;="


@dataclass
class Draft:
    lesson: Lesson
    slots: list[Formula | Cell | BoxStart] = field(default_factory=list)
    chunks: list[str | tuple[str, str]] = field(default_factory=list)  # text, or code and its slot

    def __post_init__(self) -> None:
        lines: list[str] = []
        for block in self.lesson.blocks:
            match block:
                case Prose():
                    lines.append(self._text(block))
                case Listing():
                    apart = [""] if block.text[0] in "`~" else []  # unless within a list
                    lines += [*apart, block.text, *apart]
                case Cell():
                    self.chunks += ["\n".join(lines), (block.code, self._slot(block))]
                    lines = []
                case BoxStart():
                    if block.figure:
                        lines += ["", self._slot(block)]
                    title = self._text(block.title).strip()
                    opening = f"{_slashes(block)} {block.name}"
                    lines += ["", f"{opening} | {title}" if title else opening, ""]
                case BoxEnd():
                    lines += ["", _slashes(block.start), ""]
        self.chunks.append("\n".join(lines))

    def markdown(self) -> str:
        fence = "`" * 8
        parts = (
            c if isinstance(c, str) else f"{fence}python\n{c[0]}\n{fence}\n\n{c[1]}"
            for c in self.chunks
        )
        return "\n\n".join(parts)

    def notebook(self) -> str:
        """The same page as a notebook, for mkdocs-jupyter and templates/notebook.md.j2."""
        cells = []
        for chunk in self.chunks:
            if isinstance(chunk, str):
                cells.append(text_cell(chunk))
            else:
                slot = new_output("display_data", {"text/markdown": chunk[1]})
                cells.append(code_cell(chunk[0], outputs=[slot]))
        return notebook_json(cells)

    def _slot(self, content: Formula | Cell | BoxStart) -> str:
        self.slots.append(content)
        return f"\ue000{len(self.slots) - 1}\ue001"

    def _text(self, prose: Prose) -> str:
        edits = tidying(prose)
        edits += radio_buttons(self.lesson, prose)
        edits += [(*span, self._slot(formula)) for span, formula in prose.formulas.items()]
        edits += [(at, at + 2, "$") for at in prose.dollars]
        edits += [(at, at + 1, "&lt;") for at in less_than_signs(prose)]
        for start, end in prose.links:
            link = prose.text[start:end]
            if not (found := links.target(self.lesson, link)):
                # Quoted, or MkDocs may fail to parse it.
                edits.append((start, end, quote(link, safe=_URL_MARKS)))
            elif not link.startswith("#"):
                path = posixpath.relpath(found[0] or ".", posixpath.dirname(self.lesson.uri) or ".")
                anchor = f"#{found[1]}" if found[1] else ""
                edits.append((start, end, path.replace(" ", "%20") + anchor))
        return edited(prose.text, edits)


def _slashes(box: BoxStart) -> str:
    """An outer box needs more slashes than those within it."""
    return "/" * max(3, 8 - box.depth)
