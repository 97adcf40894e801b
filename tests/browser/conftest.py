import pytest
from browsing import chromium, served, watched


@pytest.fixture(scope="session")
def base(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with chromium("--disable-gpu") as browser:
        yield browser


@pytest.fixture
def visit(browser, base):
    """Opens a watched page in a context of its own."""
    contexts = []

    def visit(path, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = watched(contexts[-1].new_page(), base)
        page.goto(base + path)
        return page

    yield visit
    for context in contexts:
        context.close()
