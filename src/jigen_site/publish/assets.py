"""Everything that the site holds beside its pages' HTML."""

from collections.abc import Collection
from pathlib import Path

from jigen_site.course import LICENCES, Course
from jigen_site.lesson.memo import Memo
from jigen_site.publish import vendor
from jigen_site.publish.licences import licences
from jigen_site.publish.python import browser_python
from jigen_site.render import drills, search
from jigen_site.render.fill import Page

type Assets = dict[str, str | bytes | Path]


def page_assets(course: Course, memo: Memo, pages: Collection[Page], preview: bool) -> Assets:
    mathematics = vendor.mathematics(course.typesetter, trimmed=not preview)
    assets: Assets = {f"assets/math/{name}": content for name, content in mathematics.items()}
    assets |= {name: content for page in pages for name, content in page.files.items()}
    assets["assets/search.json"] = search.index(page.search_entries for page in pages)
    if made := course.drills.result():
        source = course.drills.fingerprint
        assets |= memo.get("drills", source, lambda: drills.kind_files(made, course.typesetter))
        titled = {page.draft.lesson.uri: (page.url, page.draft.lesson.title) for page in pages}
        assets |= drills.index_file(made, titled)
    return assets


def software(course: Course, memo: Memo) -> Assets:
    """The editor and Python, if a page needs them, and the licences of all that is passed on."""
    assets: Assets = {}
    analyse = any(lesson.uri == "analyse.md" for lesson in course.lessons)
    exercises = any(cell.exercise for lesson in course.lessons for cell in lesson.cells)
    if exercises:
        assets[vendor.EDITOR_URI] = memo.get("editor", None, vendor.editor)
    if analyse or exercises:
        assets |= memo.get("python", (course.fingerprint, analyse), lambda: browser_python(analyse))
    assets[LICENCES] = memo.get("licences", [*assets], lambda: licences(assets))
    return assets
