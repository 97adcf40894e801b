import pytest
from browsing import chromium, served


@pytest.fixture(scope="session")
def base(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, base):
    """Opens a page, and notes in `page.problems` each error and each failed or foreign request."""
    contexts = []

    def visit(path, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.problems, page.loaded = [], []
        note = page.problems.append
        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.on("pageerror", lambda error: note(str(error)))
        page.on("requestfailed", lambda request: note(f"failed: {request.url}"))
        page.on(
            "request",
            lambda request: request.url.startswith(base) or note(f"foreign: {request.url}"),
        )
        page.on(
            "response", lambda response: response.ok or note(f"{response.status}: {response.url}")
        )
        page.on("response", lambda response: page.loaded.append(response.url.removeprefix(base)))
        page.goto(base + path)
        return page

    yield visit
    for context in contexts:
        context.close()
