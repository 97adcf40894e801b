"""Lessons as notebooks that work alone, in Jupyter or Colab."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from urllib.parse import quote

from nbformat import NotebookNode

from jigen_site.browser.setup_cell import install_cell
from jigen_site.lesson import links
from jigen_site.lesson.edits import Edit, edited, tidying
from jigen_site.lesson.model import (
    CAPTION,
    FOLDED_BOXES,
    OPEN_BOXES,
    Block,
    BoxEnd,
    BoxStart,
    Cell,
    Lesson,
    Listing,
)
from jigen_site.lesson.prose import Prose
from jigen_site.lesson.steps import Result, Run
from jigen_site.render.ipynb import code_cell, notebook_json, text_cell

ARCHIVE = "notebooks/jigen-notebooks.zip"
_TITLES = OPEN_BOXES | FOLDED_BOXES
_UNLINKED = "\0"
_SHEET = re.compile(r"^# .*\{[^{}]*\.problem-sheet\b", re.MULTILINE)
_PAGE_ONLY = re.compile(r"(?:^.+\n)+\{[^{}\n]*\.page-only\b[^{}\n]*\}", re.MULTILINE)
_WITHOUT_SITE = """\
# ImportError が出たら、講座のサイトの「授業で使う」の手順で jigen を入れてください。
import jigen"""
_FETCH_DATA = """\
# このレッスンのデータがなければ、サイトから取得します。
import pathlib, urllib.request

for name, address in {addresses!r}.items():
    if not pathlib.Path(name).exists():
        pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(name).write_bytes(urllib.request.urlopen(address).read())"""
_WHOLE_TABLES = """\
# サイトのページと同じく、表を省略せずに表示します。
import pandas

pandas.set_option("display.max_columns", None, "display.max_rows", None)"""


@dataclass(frozen=True)
class Site:
    """What a notebook must know of the site in order to lead back to it."""

    root: str  # its address, ending in a slash; empty if that is not known
    pages: Mapping[str, tuple[str, str]]  # by source: each page's path in the site, and its title
    wheel: str  # the library's path in the site
    data: Sequence[str] = ()  # the paths of the lessons' data files

    def address(self, uri: str, anchor: str = "") -> str:
        path = self.pages[uri][0] if uri in self.pages else quote(uri)
        return self.root + path + (f"#{anchor}" if anchor else "")


def notebook_uri(uri: str) -> str:
    return f"notebooks/{uri.rpartition('.')[0]}.ipynb"


def export(lesson: Lesson, site: Site) -> str:
    return notebook_json(_Notebook(lesson, site, solutions=True).cells)


def export_without_solutions(run: Run, site: Site) -> str:
    """A problem sheet's code gives its answers away, so its results stand in for it."""
    results = run if any(_SHEET.search(prose.plain) for prose in run.lesson.proses()) else None
    return notebook_json(_Notebook(run.lesson, site, solutions=False, results=results).cells)


@dataclass
class _Notebook:
    lesson: Lesson
    site: Site
    solutions: bool
    results: Run | None = None  # to show in place of the code
    cells: list[NotebookNode] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # of the Markdown cell being written
    boxes: list[BoxStart] = field(default_factory=list)  # those that are open
    figures: int = 0

    def __post_init__(self) -> None:
        self.cells.append(code_cell(self._setup(), metadata={"tags": ["setup"]}))
        instructions = _instructions(self.lesson.blocks)
        left_out: BoxStart | None = None
        for block in self.lesson.blocks:
            match block:
                case _ if left_out:
                    if isinstance(block, BoxEnd) and block.start is left_out:
                        left_out = None
                case BoxStart(name="solution") if not self.solutions:
                    left_out = block
                    self._leave_room()
                case BoxStart(name="details") if self.results:
                    left_out = block
                case BoxStart() if any(block is box for box in instructions):
                    left_out = block
                case BoxStart():
                    self._open(block)
                case BoxEnd():
                    self._close()
                case Prose():
                    self.lines.append(self._text(block))
                case Listing():
                    self.lines.append(block.text)
                case Cell(exercise=None) if self.results:
                    self.lines += ["", *_shown(self.results.of(block)), ""]
                case Cell():
                    self._end_text()
                    metadata = {"tags": ["raises-exception"]} if block.raises else {}
                    self.cells.append(code_cell(block.code, metadata=metadata))
        self._end_text()

    def _setup(self) -> str:
        site, folder = self.site, self.lesson.uri.rpartition("/")[0]
        parts = [install_cell(site.root + site.wheel, "lessons") if site.root else _WITHOUT_SITE]
        own = {uri.removeprefix(f"{folder}/"): site.address(uri) for uri in site.data}
        addresses = {name: address for name, address in own.items() if name.startswith("data/")}
        if site.root and addresses and any("data" in cell.code for cell in self.lesson.cells):
            parts.append(_FETCH_DATA.format(addresses=addresses))
        if not self.lesson.is_notebook:
            parts.append(_WHOLE_TABLES)
        return "\n\n".join(parts)

    def _open(self, box: BoxStart) -> None:
        self._end_text()
        self.boxes.append(box)
        if box.name == CAPTION:
            self.figures += 1
            self.lines.append(f"<strong>図{self.figures}</strong>")
        else:
            title = self._text(box.title).strip() or _TITLES[box.name]
            self.lines += [f"<strong>{title}</strong>", ""]

    def _close(self) -> None:
        if self.boxes[-1].interactive:
            page = "講座のサイト"
            link = f"[{page}]({self.site.address(self.lesson.uri)})" if self.site.root else page
            self.lines += ["", f"ここでは静止画ですが、{link}では、この図を動かして試せます。"]
        self._end_text()
        self.boxes.pop()

    def _leave_room(self) -> None:
        """For the reader's own answer, unless an exercise's starter code is that room."""
        self._end_text()
        if not any(c.exercise and c.code == self.cells[-1].source for c in self.lesson.cells):
            self.cells.append(code_cell(""))

    def _end_text(self) -> None:
        """A box becomes a quotation, which every notebook viewer sets apart."""
        if text := re.sub(r"\n{3,}", "\n\n", "\n".join(self.lines)).strip("\n"):
            marks = "> " * len(self.boxes)
            quoted = (marks + line if line else marks.rstrip() for line in text.split("\n"))
            self.cells.append(text_cell("\n".join(quoted)))
        self.lines.clear()

    def _text(self, prose: Prose) -> str:
        edits = tidying(prose)
        edits += [(*m.span(), "") for m in re.finditer(r" *\{:? *[#.][^{}\n]*\}", prose.plain)]
        edits += [(*paragraph.span(), "") for paragraph in _PAGE_ONLY.finditer(prose.plain)]
        if self.boxes:  # on one line, or Jupyter typesets the marks of the quotation too
            inside = (at for span in prose.formulas for at in range(*span))
            edits += [(at, at + 1, " ") for at in inside if prose.text[at] == "\n"]
        edits += self._links(prose)
        unlinked = rf"!?\[([^\[\]]*)\]\({_UNLINKED}([^\0]*){_UNLINKED}\)"
        return re.sub(unlinked, _in_words, edited(prose.text, edits))

    def _links(self, prose: Prose) -> list[Edit]:
        edits = []
        for start, end in prose.links:
            if found := links.target(self.lesson, prose.text[start:end]):
                elsewhere = found[0] in self.site.pages and found[0] != self.lesson.uri
                title = self.site.pages[found[0]][1] if elsewhere else ""
                address = self.site.address(*found)
                edits.append((start, end, address if self.site.root else title.join(2 * _UNLINKED)))
        return edits


def _instructions(blocks: list[Block]) -> list[BoxStart]:
    """Each tip that follows a figure that moves. It tells how to move it, so a still has none."""
    shown = (block for block in blocks if not (isinstance(block, Prose) and block.blank))
    return [
        after
        for before, after in pairwise(shown)
        if isinstance(before, BoxEnd) and before.start.interactive
        if isinstance(after, BoxStart) and after.name == "tip"
    ]


def _shown(result: Result) -> Iterator[str]:
    for output in result.outputs:
        if output.kind == "table":
            yield _one_line(output.html)
        elif output.kind == "tex":
            yield f"$${_one_line(output.text)}$$"
        else:
            yield f"~~~\n{output.text.rstrip()}\n~~~"
        yield ""
    for picture in result.pictures:
        yield f"![図](data:image/svg+xml;base64,{b64encode(picture.svg.encode()).decode()})"


def _one_line(text: str) -> str:
    return text.replace("\n", " ")


def _in_words(link: re.Match[str]) -> str:
    """A link with no address to lead to still names its page."""
    text, title = link.groups()
    if text == title:
        return f"「{title}」"
    return f"{text}（サイトの「{title}」）" if title else text
