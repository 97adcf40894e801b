"""Typesets formulas at build time, in one MathJax process that is kept for later builds."""

import json
import re
import subprocess
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from pathlib import Path

from jigen_site import vendor
from jigen_site.faults import SiteError
from jigen_site.prose import Formula

_FONTS = "node_modules/@mathjax/mathjax-newcm-font/chtml/woff2"
_MAIN_FONT = "mjx-ncm-n.woff2"
# What formulas commonly use. The whole font, several times larger, loads only for anything else.
_COMMON = (
    "U+20-7E,U+A0,U+AF-B1,U+B7,U+D7,U+F7,U+2C6-2DC,U+300-307,U+391-3A9,U+2013-2026,U+2032,U+2044,"
    "U+2061-2064,U+210E,U+2113,U+2190-2194,U+21D2,U+21D4,U+2202-2229,U+223C,U+2243,U+2248,U+2252,"
    "U+2260-2265,U+226A-226B,U+22A4-22A5,U+22C5,U+22EE-22F1,U+27E8-27E9,U+27F6-27FA,"
    "U+1D400-1D49B,U+1D6E2-1D755,U+1D7CE-1D7CF"
)


@dataclass(frozen=True)
class Typeset:
    html: str
    error: str

    @cached_property
    def text(self) -> str:
        """The symbols in reading order, for alt texts and search."""
        return unescape(re.sub(r"<[^>]*>", "", self.html[self.html.find("<math") :]))


class Typesetter:
    """Works in the background, in the order asked, so that the style sheet is reproducible."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1)
        self.process: subprocess.Popen[str] | None = None
        self.done: dict[Formula, Typeset] = {}
        self.asked: dict[Formula, Future[None]] = {}
        self.css = ""

    def start(self, formulas: Iterable[Formula]) -> None:
        if new := [formula for formula in dict.fromkeys(formulas) if formula not in self.asked]:
            self.asked.update(dict.fromkeys(new, self.thread.submit(self._typeset, new)))

    def __getitem__(self, formula: Formula) -> Typeset:
        self.start([formula])
        self.asked[formula].result()
        return self.done[formula]

    def assets(self) -> dict[str, str | Path]:
        """The style sheet and its fonts, by their paths within the mathematics folder."""
        if not self.css:
            return {"math.css": ""}
        fonts = vendor.npm_install() / _FONTS
        common = vendor.cached(
            "font", f"{fonts}{_COMMON}".encode(), lambda to: _subset(fonts / _MAIN_FONT, to)
        )
        face = f'font-family: MJX-NCM-N; src: url("fonts/common.woff2"); unicode-range: {_COMMON};'
        return {
            "math.css": f"{self.css}\n@font-face {{ {face} }}\n",
            "fonts/common.woff2": common / _MAIN_FONT,
            **{
                f"fonts/{name}": fonts / name
                for name in re.findall(r'url\("fonts/(.+?)"\)', self.css)
            },
        }

    def close(self) -> None:
        self.thread.shutdown(cancel_futures=True)
        if self.process:
            with self.process:
                self.process.kill()

    def _typeset(self, formulas: list[Formula]) -> None:
        if self.process is None:
            command = [vendor.node(), str(vendor.npm_install() / "typeset.mjs")]
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
        assert self.process.stdin and self.process.stdout
        print(
            json.dumps([(f.tex, f.display) for f in formulas]), file=self.process.stdin, flush=True
        )
        if not (line := self.process.stdout.readline()):
            raise SiteError("MathJax stopped while typesetting; its own message is above.")
        answer = json.loads(line)
        self.css = answer["css"]
        self.done.update(
            zip(formulas, (Typeset(**each) for each in answer["formulas"]), strict=True)
        )


def _subset(font: Path, folder: Path) -> None:
    from fontTools import subset

    subset.main(
        [
            str(font),
            f"--unicodes={_COMMON}",
            "--flavor=woff2",
            f"--output-file={folder / font.name}",
        ]
    )
