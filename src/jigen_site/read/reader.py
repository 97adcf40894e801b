"""Reads a Markdown or notebook file into blocks, keeping the line of everything."""

import io
import json
import re
import warnings
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from typing import Any

import nbformat
import yaml

from jigen_site.lesson.edits import edited
from jigen_site.lesson.faults import Place
from jigen_site.lesson.model import (
    CAPTION,
    FOLDED_BOXES,
    OPEN_BOXES,
    BoxEnd,
    BoxStart,
    Cell,
    Lesson,
    Listing,
)
from jigen_site.lesson.outputs import from_saved, is_saved_figure, text_of
from jigen_site.lesson.prose import Prose
from jigen_site.lesson.tags import tag_faults
from jigen_site.read.api import Api
from jigen_site.read.attach import attach_directives
from jigen_site.read.choices import announce_keys

_FENCE = re.compile(
    r"(?P<indent>[\s>]*(?:(?:[-+*]|\d+[.)]) +)?)(?P<mark>`{3,}(?!.*`)|~{3,})(?P<info>.*)"
)
_LOOKS_LIKE_PYTHON = re.compile(r"\{?\s*\.?(?:i?py(?:thon|con)?\d*|code-cell)\b", re.IGNORECASE)
_LOOKS_LIKE_OUTPUT = ("", "txt", "out", "output", "plain", "plaintext", "console", "none")
_LANGUAGE = re.compile(r"""\.?[\w#.+-]*(?: +\w+=(["']).*?\1)*|\{ *[.#].*\}""")
_BOX = re.compile(r"(?P<indent>\s*)/{3,}(?: *(?P<name>[\w-]+) *(?:\| *(?P<title>.*))?)?\s*$")
_FRONT_MATTER = re.compile(r"---\n(.*?\n)---\n", re.DOTALL)


def read(path: Path, name: str) -> Lesson:
    source = path.read_bytes()
    lesson = Lesson(path, name, sha256(source).digest())
    reader = _Reader(lesson)
    try:
        text = decode(source)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        reader.give_up(Place(name, line=line), "this file is not UTF-8; save it as UTF-8")
        return lesson
    if lesson.is_notebook:
        reader.notebook(text)
    else:
        reader.markdown(text, Place(name))
    reader.finish()
    return lesson


def decode(source: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(source), "utf-8-sig").read()


class _Reader:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.blocks = lesson.blocks
        self.boxes: list[BoxStart] = []
        self.scope = 0
        self.api = Api()

    def give_up(self, place: Place, message: str) -> None:
        self.lesson.fault(place, message)
        self.lesson.readable = False

    def notebook(self, text: str) -> None:
        name = self.lesson.name
        try:
            data = json.loads(text)
            if not isinstance(data, dict) or data.get("nbformat") != 4:
                raise nbformat.ValidationError("it is not in notebook format 4")
            with warnings.catch_warnings(action="ignore"):  # about cell ids, which are unused
                nbformat.validate(data)
        except json.JSONDecodeError as error:
            return self.give_up(Place(name, line=error.lineno), f"malformed notebook: {error.msg}")
        except (nbformat.ValidationError, AssertionError, KeyError, TypeError) as error:
            return self.give_up(Place(name), f"malformed notebook: {str(error).splitlines()[0]}")
        for number, cell in enumerate(data["cells"], start=1):
            self._notebook_cell(cell, Place(name, number))
        return None

    def _notebook_cell(self, cell: dict[str, Any], place: Place) -> None:
        source = "".join(cell["source"]).replace("\r\n", "\n")
        if cell["cell_type"] == "markdown":
            self.markdown(source, place)
            self.blocks.append(Prose("", place, scope=self.scope))
        elif cell["cell_type"] == "raw":
            self.lesson.fault(
                place, "a raw cell is neither run nor shown; make it Markdown or code"
            )
        elif source.strip():
            self.lesson.holds_images |= any(map(is_saved_figure, cell["outputs"]))
            expected = text_of(from_saved(cell["outputs"])) or None
            self.blocks.append(Cell(source.rstrip(), place, self.scope, expected, place))

    def markdown(self, text: str, origin: Place) -> None:
        lines = text.split("\n")
        offsets = list(accumulate((len(line) + 1 for line in lines), initial=0))
        start = at = 0 if self.blocks else self._front_matter(text, origin)
        while at <= len(lines):
            line = lines[at] if at < len(lines) else ""
            fence, box = _FENCE.match(line), _BOX.match(line)
            if not (fence or box or at == len(lines)):
                at += 1
                continue
            if start < at:
                self._prose("\n".join(lines[start:at]), origin.down(start), offsets[start])
            if box:
                self._box(box, origin.down(at), offsets[at])
            elif fence:
                end = _closing_line(lines, at, fence)
                if end is None:
                    return self.give_up(origin.down(at), "this fence is never closed")
                span = (offsets[at], offsets[end + 1] - 1)
                self._fence(fence, lines[at : end + 1], origin.down(at), span)
                at = end
            start = at = at + 1
        return None

    def finish(self) -> None:
        for box in reversed(self.boxes):
            if self.lesson.readable:
                self.lesson.fault(box.title.place, f"`/// {box.name}` is never closed with `///`")
            self.blocks.append(BoxEnd(box))
        attach_directives(self.lesson)
        self.lesson.faults += tag_faults(self.lesson.proses())
        announce_keys(self.lesson)
        self.lesson.faults += [fault for prose in self.lesson.proses() for fault in prose.faults]

    def _front_matter(self, text: str, place: Place) -> int:
        """Takes the page's YAML header and returns the number of its lines."""
        if not (match := _FRONT_MATTER.match(text)):
            return 0
        try:
            self.lesson.meta = dict(yaml.safe_load(match[1]))
        except (yaml.YAMLError, TypeError, ValueError):
            self.lesson.fault(place, "the header between `---` lines is not a YAML mapping")
        self.lesson.meta.pop("jupyter", None)  # Jupytext's own
        if self.lesson.meta.pop("template", None):
            self.lesson.fault(place, "a page cannot choose its template")
        for key in ("title", "description"):
            shown = Prose(str(self.lesson.meta.get(key, "")), place)
            if shown.faults or shown.bindings:
                cure = "mark a constant with `<!--= given -->`"
                self.lesson.fault(
                    place, f"the {key} must be plain text with no computed number; {cure}"
                )
            elif shown.comments:
                self.lesson.meta[key] = edited(shown.text, [(*at, "") for at in shown.comments])
        return match[0].count("\n")

    def _prose(self, text: str, place: Place, offset: int) -> None:
        prose = Prose(text, place, offset, self.scope)
        if not (wanted := prose.named("api")):
            self.blocks.append(prose)
            return
        start, end = next(span for span in prose.comments if span[0] == wanted[0].position)
        self._prose(text[:start], place, offset)
        try:
            self.blocks += self.api.describe(wanted[0].argument)
        except LookupError as error:
            self.lesson.fault(wanted[0].place, str(error))
        self._prose(text[end:], prose.at(end), offset + end)

    def _box(self, match: re.Match[str], place: Place, offset: int) -> None:
        name, title = match["name"], (match["title"] or "").strip()
        if match["indent"]:
            self.lesson.fault(place, "a `///` line must not be indented")
        if name is None and not self.boxes:
            self.lesson.fault(place, "this `///` closes nothing")
        elif name is None:
            self.blocks.append(BoxEnd(self.boxes.pop()))
            if not any(box.name == "solution" for box in self.boxes):
                self.scope = 0
        else:
            known = [CAPTION, *OPEN_BOXES, *FOLDED_BOXES]
            if name not in known:
                self.lesson.fault(place, f"unknown box `{name}`; the boxes are {', '.join(known)}")
            if name == "details" and title.startswith("解答"):
                name = "solution"
            heading = Prose(title, place, offset + max(0, match.start("title")), self.scope)
            self.boxes.append(BoxStart(name, heading, len(self.boxes)))
            self.blocks.append(self.boxes[-1])
            if name == "solution":
                self.scope = self.scope or len(self.blocks)

    def _fence(
        self, fence: re.Match[str], lines: list[str], place: Place, span: tuple[int, int]
    ) -> None:
        info, body = fence["info"].strip(), "\n".join(lines[1:-1])
        in_reach = not fence["indent"] and not self.lesson.is_notebook
        if info == "python" and in_reach:
            self.blocks.append(Cell(body, place.down(1), self.scope, fence_end=span[1]))
            return
        before = next(
            (b for b in reversed(self.blocks) if not (isinstance(b, Prose) and b.blank)), None
        )
        if info == "text" and in_reach and isinstance(before, Cell) and before.expected is None:
            before.expected, before.expected_place, before.expected_span = body, place.down(1), span
            return
        if _LOOKS_LIKE_PYTHON.match(info):
            cure = (
                "make it a code cell"
                if self.lesson.is_notebook
                else "write ```python, not indented"
            )
            self.lesson.fault(place, f"this Python code would not run; {cure}")
        elif info.lower().split()[:1] == ["text"]:
            self.lesson.fault(place, "this `text` fence is the output of no cell")
        elif isinstance(before, Cell) and info.lower() in _LOOKS_LIKE_OUTPUT:
            self.lesson.fault(place, "this looks like the cell's output but would not be checked")
        elif info == "mermaid" and self.lesson.is_notebook:
            self.lesson.fault(place, "the site draws no Mermaid diagram; link to it as an image")
        elif not _LANGUAGE.fullmatch(info):
            self.lesson.fault(place, f"write only the language's name after {fence['mark']}")
        elif fence["indent"].strip("> \t"):
            self.lesson.fault(place, "start this fence on a line of its own, under the list's item")
        # Python-Markdown wants it closed exactly as it was opened.
        self.blocks.append(Listing("\n".join([*lines[:-1], fence["indent"] + fence["mark"]])))


def _closing_line(lines: list[str], start: int, fence: re.Match[str]) -> int | None:
    """Where the fence ends. None if it does not, or if a cell or its output starts first."""
    for at in range(start + 1, len(lines)):
        other = _FENCE.match(lines[at])
        if other and other["mark"].startswith(fence["mark"]):
            if len(other["indent"]) > len(fence["indent"]) + 3:
                continue
            return None if other["info"].strip() else at
    return None
