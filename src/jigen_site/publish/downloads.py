"""What readers take away: the lessons' notebooks and own files, and the library's wheel."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from jigen_site.course import Course
from jigen_site.lesson import links
from jigen_site.lesson.memo import Memo
from jigen_site.lesson.model import Lesson
from jigen_site.lesson.steps import Run
from jigen_site.project import is_page
from jigen_site.publish.archive import archive, wheel, wheel_uri
from jigen_site.publish.assets import Assets
from jigen_site.render.notebooks import Site, export, export_without_solutions, notebook_uri
from jigen_site.run.runner import fingerprint

# Stands for the site's address where the build was not told it; assets/download.js fills it in.
UNKNOWN_ROOT = "https://site.invalid/"


def has_notebook(lesson: Lesson) -> bool:
    return lesson.name.startswith("lessons/")


class Downloads:
    def __init__(self, course: Course, memo: Memo, site_url: str, urls: Mapping[str, str]) -> None:
        """`urls` has each page's path in the site. `site_url` is empty if it is not known."""
        self.course, self.memo, project = course, memo, course.project
        linked = set().union(*map(links.linked_files, course.lessons))
        self.own = {
            uri: path
            for path in project.files()
            if project.name(path).startswith("lessons/") and not is_page(path)
            if (uri := project.uri(path)) in linked
            or ("/data/" in f"/{uri}" and "~" not in path.name)
        }
        pages = {p.uri: (urls[p.uri].removeprefix("./"), p.title) for p in course.lessons}
        root = site_url and f"{site_url.rstrip('/')}/"
        self.site = Site(root, pages, wheel_uri(), list(self.own))

    def files(self) -> Assets:
        """All but the archive, which needs the lessons' results."""
        library = self.memo.get("wheel", self.course.fingerprint, wheel)
        assets: Assets = {**self.own, self.site.wheel: library}
        for lesson in filter(has_notebook, self.course.lessons):
            uri = notebook_uri(lesson.uri)
            assets[uri] = self._notebook(lesson, self.site)
            if not self.site.root:
                addressed = replace(self.site, root=UNKNOWN_ROOT)
                assets[f"{uri}.json"] = self._notebook(lesson, addressed)
        return assets

    def archive(self, title: str, runs: Iterable[Run]) -> bytes:
        pairs = {
            notebook_uri(run.lesson.uri).partition("/")[2]: (
                self._notebook(run.lesson, self.site),
                self._without_solutions(run),
            )
            for run in runs
            if has_notebook(run.lesson)
        }
        inputs = (title, pairs, self.course.fingerprint, fingerprint(self.own.values()))
        return self.memo.get("archive", inputs, lambda: archive(title, pairs, self.own))

    def _notebook(self, lesson: Lesson, site: Site) -> str:
        name = ("notebook", lesson.uri, site.root)
        return self.memo.get(name, (lesson.digest, site), lambda: export(lesson, site))

    def _without_solutions(self, run: Run) -> str:
        name, site = ("without solutions", run.lesson.uri), self.site
        return self.memo.get(name, (run, site), lambda: export_without_solutions(run, site))
