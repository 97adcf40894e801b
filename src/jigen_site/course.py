"""Takes a project's pages through read, run and check. It knows nothing of MkDocs."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Self

from jigen_site.check.compare import check
from jigen_site.check.drills import drill_faults
from jigen_site.check.links import link_faults
from jigen_site.check.typeset import Typesetter
from jigen_site.lesson.faults import Fault, Place
from jigen_site.lesson.library import digest, library_files
from jigen_site.lesson.memo import Memo
from jigen_site.lesson.model import Lesson
from jigen_site.lesson.prose import Formula
from jigen_site.lesson.steps import Run
from jigen_site.project import Project, is_page
from jigen_site.read.reader import read
from jigen_site.render.markup import anchors, plain_html
from jigen_site.render.notebooks import ARCHIVE, notebook_uri
from jigen_site.run import drills
from jigen_site.run.runner import TIME_LIMIT, Runner, fingerprint, warm_up

LICENCES = "licences.txt"  # of what the site passes on; publish/ makes it


class Course:
    """One object can serve many builds, and repeats only the work that an edit affects."""

    def __init__(self, project: Project, time_limit: float = TIME_LIMIT) -> None:
        self.project = project
        self.runner = Runner(project.root, time_limit)
        self.typesetter = Typesetter()
        self.drills = drills.Drills()
        self.lessons: list[Lesson] = []
        self.whole = False
        self.fingerprint = ""  # of the library
        self._read: dict[Path, Lesson] = {}
        self._memo = Memo()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.runner.close()
        self.typesetter.close()
        self.drills.close()

    def start(self, paths: list[Path] | None = None) -> None:
        """Sets these pages running, or all of them with the doctests, and returns at once."""
        chosen = self.project.pages() if paths is None else paths
        warm_up(len(chosen))
        if (library := fingerprint(library_files())) != self.fingerprint:
            self.fingerprint, self._read = library, {}  # the API page quotes it
        self.whole = paths is None
        self.lessons = []
        if self.whole:
            self.runner.start_doctests(library)
        for path in chosen:
            self.lessons.append(self.read(path))
            self.runner.start(self.lessons[-1], library)
            if self.lessons[-1].uri == drills.PAGE:
                self.drills.start()
        self.typesetter.start(
            formula
            for lesson in self.lessons
            for prose in lesson.proses()
            for formula in prose.formulas.values()
        )

    def read(self, path: Path) -> Lesson:
        known = self._read.get(path)
        if known is None or known.has_changed():
            known = self._read[path] = read(path, self.project.name(path))
        return known

    def runs(self, progress: bool = False) -> Iterator[Run]:
        """The pages that were started, in order, each as soon as it has finished."""
        self.typesetter.start(f for drill in self.drills.result() for f in drill.formulas)
        for done, lesson in enumerate(self.lessons, start=1):
            run = self.runner.run(lesson)
            self.typesetter.start(formula for _, formula in _shown_formulas(run))
            line, last = f"Ran {done}/{len(self.lessons)} pages", done == len(self.lessons)
            if progress and (last or sys.stderr.isatty()):
                print(line, end="\n" if last else "\r", file=sys.stderr, flush=True)
            yield run

    def faults(self, runs: Iterable[Run], html: Mapping[str, str] = {}) -> list[Fault]:
        """`html` has, by source, the pages that are rendered already."""
        files = {self.project.uri(path): path for path in self.project.files()}
        uris = {
            *files,
            ARCHIVE,
            LICENCES,
            *(notebook_uri(uri) for uri, path in files.items() if is_page(path)),
        }

        @cache
        def anchors_of(uri: str) -> set[str] | None:
            if uri not in files or not is_page(files[uri]):
                return None
            lesson, rendered = self.read(files[uri]), html.get(uri)

            def find() -> set[str] | None:
                return anchors(rendered or plain_html(lesson)) if lesson.readable else None

            return self._memo.get(("anchors", uri), (lesson, rendered), find)

        layout, faults = list(self.project.layout_faults()), []
        for run in runs:
            faults += [*self._check(run), *self._tex_faults(run)]
            faults += link_faults(run.lesson, uris, anchors_of)
            faults += (fault for fault in layout if fault.place.path == run.lesson.name)
            if run.lesson.uri == drills.PAGE:
                faults += drill_faults(self.drills.result(), self.typesetter, anchors_of)
        if self.whole:
            faults += [*layout, *self.runner.doctest_faults()]
        return sorted(set(faults))

    def _check(self, run: Run) -> list[Fault]:
        inputs = run, digest(run.lesson.records_path)
        return self._memo.get(("faults", run.lesson.path), inputs, lambda: check(run))

    def _tex_faults(self, run: Run) -> Iterator[Fault]:
        for prose in run.lesson.proses():
            for (start, _), formula in prose.formulas.items():
                if error := self.typesetter[formula].error:
                    yield Fault(prose.at(start), f"bad TeX: {error}\n{formula.tex}")
        for place, formula in _shown_formulas(run):
            if error := self.typesetter[formula].error:
                yield Fault(place, f"bad TeX in the output: {error}\n{formula.tex}")


def _shown_formulas(run: Run) -> Iterator[tuple[Place, Formula]]:
    for cell in run.lesson.cells:
        for output in run.of(cell).outputs:
            if output.kind == "tex":
                yield cell.place, Formula(output.text, display=True)
