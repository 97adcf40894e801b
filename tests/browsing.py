"""A static server and a Chromium, for the browser tests and the reader's benchmark."""

import gzip
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from jigen_site.check.cache import npm_install

# The shell opens a page in a third of the whole browser's time. None means Playwright's own.
_NAMES = ("chromium-headless-shell", "chromium", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
# A formula's glyphs are hidden from screen readers in favour of its MathML, and are half of a
# page's nodes. An empty box of their size keeps the layout.
_AXE = """async () => {
  const formulas = [...document.querySelectorAll("mjx-math")];
  formulas.map((formula) => formula.getBoundingClientRect()).forEach(({ width, height }, at) => {
    formulas[at].style.cssText = `display: inline-block; width: ${width}px; height: ${height}px`;
    formulas[at].replaceChildren();
  });
  const rules = Object.fromEntries(axe._audit.rules
    .filter(({ impact }) => impact === "minor" || impact === "moderate")
    .map(({ id }) => [id, { enabled: false }]));
  const options = { rules, resultTypes: ["violations"] };
  const { violations } = await axe.run({ exclude: ["mjx-math"] }, options);
  return violations
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}"""


class _Quiet(SimpleHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True  # as hosts keep connections open

    def handle(self):
        with suppress(ConnectionError):  # a closed page drops its connections
            super().handle()

    def log_message(self, *_):
        pass


class Line:
    """A slow line that all connections share. DevTools' throttling would miss a worker's."""

    def __init__(self, site, bits_per_second):
        files = (path for path in site.rglob("*") if path.is_file())
        self.gzipped = {path: gzip.compress(path.read_bytes(), 6) for path in files}
        self.rate, self.carried = bits_per_second / 8, 0
        self._lock, self._free_at = threading.Lock(), 0

    def carry(self, size):
        with self._lock:
            self.carried += size
            self._free_at = arrival = max(self._free_at, time.monotonic()) + size / self.rate
        time.sleep(max(0, arrival - time.monotonic()))


class _Throttled(_Quiet):
    """Sends gzip, and has the browser ask again each time, as after a host's short max-age."""

    CHUNK = 2**16

    def do_GET(self):
        line, path = self.server.line, Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if path not in line.gzipped or "If-Modified-Since" in self.headers:
            super().do_GET()  # 404 or 304
            return
        body = line.gzipped[path]
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(body))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Last-Modified", self.date_time_string(path.stat().st_mtime))
        self.end_headers()
        for start in range(0, len(body), self.CHUNK):
            chunk = body[start : start + self.CHUNK]
            line.carry(len(chunk))
            self.wfile.write(chunk)


@contextmanager
def served(site, line=None):
    """The address of the site, under a sub-path named after its folder."""
    handler = partial(_Throttled if line else _Quiet, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.line = line
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def watched(page, base):
    """Notes in `page.problems` each error and each failed or foreign request."""
    page.problems, page.loaded = [], []
    note = page.problems.append
    page.on("console", lambda message: message.type == "error" and note(message.text))
    page.on("pageerror", lambda error: note(str(error)))
    page.on("requestfailed", lambda request: note(f"failed: {request.url}"))
    own = (base, "blob:")  # a blob is in the browser's memory
    page.on("request", lambda sent: sent.url.startswith(own) or note(f"foreign: {sent.url}"))
    page.on("response", lambda got: got.status < 400 or note(f"{got.status}: {got.url}"))
    page.on("response", lambda response: page.loaded.append(response.url.removeprefix(base)))
    return page


def audit(page):
    """The serious faults of accessibility that axe finds in the page as it stands."""
    page.evaluate(_axe_source())
    return page.evaluate(_AXE)


@cache
def _axe_source():
    folder = npm_install(Path(__file__).with_name("browser"))
    return (folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
