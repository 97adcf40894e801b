"""The MkDocs plugin: hands checked pages to MkDocs, and stops a build that has a fault."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from html import unescape
from pathlib import Path
from typing import Any

import click
from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from jigen_site.course import Course
from jigen_site.lesson.faults import SiteError, report
from jigen_site.lesson.library import library_folder
from jigen_site.lesson.memo import Memo
from jigen_site.lesson.model import RECORDS_SUFFIX
from jigen_site.lesson.steps import Run
from jigen_site.project import PAGE_SUFFIXES, Project
from jigen_site.publish import theme, wayfinding
from jigen_site.publish.assets import Assets, page_assets, software
from jigen_site.publish.downloads import Downloads, has_notebook
from jigen_site.publish.preview import Preview
from jigen_site.publish.staging import Staging
from jigen_site.render import fill, terms
from jigen_site.render.draft import Draft
from jigen_site.render.notebooks import ARCHIVE, notebook_uri
from jigen_site.run import drills
from jigen_site.run.runner import terminating_like_ctrl_c, warm_up

log = logging.getLogger("mkdocs.plugins.jigen")


class PageFile(File):
    """A page, whatever its suffix."""

    def is_documentation_page(self) -> bool:
        return True


class CoursePlugin(BasePlugin):  # type: ignore[type-arg,no-untyped-call]
    """Lessons start running first, and Markdown is rendered while they run."""

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> Any:
        self.project = Project(Path(config_file_path or "").resolve().parent)
        warm_up(len(self.project.pages()))  # now, while MkDocs is still importing other plugins
        return super().load_config(options, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Defining this makes MkDocs keep one plugin object across the rebuilds of `serve`."""
        typed = click.get_current_context(silent=True)  # `serve --clean` calls itself "build"
        self.serving = "serve" in (command, typed and typed.command.name)
        self.resources = ExitStack()
        self.resources.enter_context(terminating_like_ctrl_c())
        self.scratch = Path(
            self.resources.enter_context(tempfile.TemporaryDirectory(prefix="jigen-"))
        )
        self.memo = Memo()
        self.finished = False

    def on_config(self, config: MkDocsConfig) -> None:
        self.course = self.memo.get(
            "course", self.project, lambda: self.resources.enter_context(Course(self.project))
        )
        with _as_plugin_error():
            theme.configure(config)
            if not self.serving:
                self._stage(config)
            self.course.start()

    def _stage(self, config: MkDocsConfig) -> None:
        if Path(config.site_dir).resolve().is_relative_to(self.course.project.root / "lessons"):
            raise SiteError("The site cannot be built inside lessons/; choose another folder.")
        staging, destination = Staging(Path(config.site_dir)), config.site_dir
        config.site_dir = str(staging.folder)
        self.resources.callback(staging.discard)

        @self.resources.callback
        def swap() -> None:
            config.site_dir = destination  # gh-deploy reads it after the build
            if self.finished:
                with _as_plugin_error():
                    staging.publish()

    @event_priority(100)  # before mkdocs-jupyter looks for notebooks
    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        for file in list(files):
            if file.src_uri.endswith((*PAGE_SUFFIXES, RECORDS_SUFFIX)) or theme.is_unused(file):
                files.remove(file)
        self.drafts = {
            lesson.uri: self.memo.get(("draft", lesson.uri), (lesson,), lambda: Draft(lesson))  # noqa: B023
            for lesson in self.course.lessons
        }
        self.surroundings = self.course.project.files(), Path(config.config_file_path).read_bytes()
        pages = [self._page_file(draft, config) for draft in self.drafts.values()]
        for page in pages:
            files.append(page)
        urls = {page.src_uri: page.url for page in pages}
        self.downloads = Downloads(self.course, self.memo, config.site_url or "", urls)
        with _as_plugin_error():
            _add(self.downloads.files() | software(self.course, self.memo), files, config)
        _add({ARCHIVE: b""}, files, config)  # pages link to it, and it needs the lessons' results

    def _page_file(self, draft: Draft, config: MkDocsConfig) -> File:
        uri = draft.lesson.uri
        if not draft.lesson.is_notebook or self.memo.has(*self._rendering(uri)):
            return PageFile.generated(config, uri, content="")  # on_page_markdown supplies it
        path = self.scratch / uri
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(draft.notebook(), encoding="utf-8")
        return PageFile.generated(config, uri, abs_src_path=str(path))

    def _rendering(self, uri: str) -> tuple[object, object]:
        """The name and the inputs of a page's rendered Markdown."""
        return ("html", uri), (self.drafts[uri].chunks, self.surroundings)

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self.nav = nav

    @event_priority(-100)  # after mkdocs-jupyter has written a notebook's Markdown
    def on_page_markdown(
        self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        uri, render = page.file.src_uri, page.render
        lesson = self.drafts[uri].lesson
        page.title = vars(page).get("title") or lesson.meta.get("title") or lesson.title
        page.meta = {**lesson.meta, "notebook": has_notebook(lesson) and notebook_uri(uri)}

        def rendered() -> Any:
            render(config, files)
            return page.content, page.toc, page.present_anchor_ids

        def render_or_reuse(*_: object) -> None:
            kept = self.memo.get(*self._rendering(uri), rendered)
            page.content, page.toc, page.present_anchor_ids = kept

        page.render = render_or_reuse  # type: ignore[method-assign,assignment]
        if lesson.is_notebook:  # undo the template's escaping, and drop the appended style sheet
            return unescape(markdown.partition("<style>")[0].rstrip())
        return self.drafts[uri].markdown()

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        theme.reuse_compiled_templates(env)
        lessons = {uri for uri, draft in self.drafts.items() if has_notebook(draft.lesson)}
        wayfinding.signpost(self.nav, lessons, config.extra.get("routes"))
        self.glossary = _glossary(files)
        with _as_plugin_error():
            self.pages: list[fill.Page] = []
            runs = self.course.runs(progress=log.isEnabledFor(logging.INFO))
            html = {
                file.src_uri: file.page.content
                for file in files.documentation_pages()
                if file.page and file.page.content is not None
            }
            faults = self.course.faults((self._fill(run, files) for run in runs), html)
            config.extra["faults"] = faults
            if faults and not self.serving:
                raise SiteError(f"The course has faults.\n{report(faults)}")
            if faults:  # the preview shows them over its pages
                log.error(report(faults))
            assets = page_assets(self.course, self.memo, self.pages, self.serving)
            assets[ARCHIVE] = self.downloads.archive(config.site_name, (p.run for p in self.pages))
            _add(assets, files, config)

    def _fill(self, run: Run, files: Files) -> Run:
        """Finishes a page while later lessons are still running."""
        uri = run.lesson.uri
        page = files.src_uris[uri].page
        if page and (html := page.content) is not None:  # unless mkdocs.yml excludes it
            glossary = self.glossary if has_notebook(run.lesson) else ()
            filled = self.memo.get(
                ("page", uri),
                (run, html, glossary),
                lambda: fill.Page(
                    self.drafts[uri], run, self.course.typesetter, html, page.url, glossary
                ),
            )
            page.content = filled.html
            self.pages.append(filled)
        return run

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.finished = True

    def on_build_error(self, *, error: Exception) -> None:
        self.finished = False  # --strict fails after on_post_build

    def on_serve(self, server: LiveReloadServer, *, config: MkDocsConfig, builder: Any) -> None:
        lessons = self.course.project.root / "lessons"
        for folder in (lessons, library_folder(), drills.FOLDER, theme.TEMPLATES):
            server.watch(str(folder))
        Preview(server, self.course).attach()

    def on_shutdown(self) -> None:
        self.resources.close()


def _glossary(files: Files) -> tuple[terms.Term, ...]:
    file = files.src_uris.get(terms.GLOSSARY)
    if not (page := file and file.page) or not page.content:
        return ()
    return terms.listed(page.content, page.url, page.meta.get("everyday") or ())


def _add(assets: Assets, files: Files, config: MkDocsConfig) -> None:
    for uri, content in assets.items():
        if earlier := files.src_uris.get(uri):
            files.remove(earlier)
        if isinstance(content, Path):
            files.append(File.generated(config, uri, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, uri, content=content))


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except SiteError as error:
        raise PluginError(str(error)) from None
