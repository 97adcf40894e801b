"""Runs lessons in parallel, each in a process and a temporary folder of its own."""

import contextlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from jigen_site.lesson.faults import Fault, Place
from jigen_site.lesson.library import digest, library_folder
from jigen_site.lesson.model import Lesson
from jigen_site.lesson.records import is_format_1
from jigen_site.lesson.replays import schedule
from jigen_site.lesson.steps import OUTPUT_LIMIT, Job, Replay, Result, Run, Step, key

TIME_LIMIT = 60.0  # seconds a cell
_PATIENCE = 2.0  # seconds before a cell of an outdated lesson is given up
_FEW_PAGES = 5  # of which at most one or two are likely to need the slowest imports
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
FORKS_MAY_CRASH = sys.platform == "darwin"  # its system libraries make no promise after one
_KILLED = "the cell killed its process"
_ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "VECLIB_MAXIMUM_THREADS": "1",  # Apple's Accelerate, whose threads do not survive a fork
    "MPLBACKEND": "module://jigen_site.run.worker.backend",
    "MATPLOTLIBRC": os.devnull,
    "PYTHONHASHSEED": "0",
    "COLUMNS": "80",
}
_DOCTESTS = Job((Step("doctests"),))
_starting = threading.Lock()


class Runner:
    """Starts work at once, and remembers results for as long as what decides them is unchanged."""

    def __init__(self, root: Path, time_limit: float = TIME_LIMIT) -> None:
        self.time_limit = time_limit
        folders = {root, library_folder(), Path(sys.prefix), Path(sys.base_prefix), Path.home()}
        self.private = [str(folder) for folder in folders if folder != folder.parent]
        self.pool = ThreadPoolExecutor(psutil.cpu_count() or 1)
        self.closing = threading.Event()
        self.jobs: dict[str, tuple[object, Future[list[Result]]]] = {}

    def start(self, lesson: Lesson, library: str) -> None:
        """`library` is a fingerprint of the library's files."""
        steps = tuple(step for _, step in schedule(lesson))
        job = Job(
            steps, lesson.is_notebook, is_format_1(lesson.records_path), png=lesson.holds_images
        )
        self._submit(lesson.name, job, lesson, library)

    def start_doctests(self, library: str) -> None:
        self._submit("", _DOCTESTS, None, library)

    def run(self, lesson: Lesson) -> Run:
        """Waits for a lesson that was started."""
        results = self.jobs[lesson.name][1].result()
        owners = [key(owner) for owner, _ in schedule(lesson)]
        if len(results) < len(owners) and results and isinstance(owners[len(results) - 1], Replay):
            # It ended the process before the page's own run of that cell could.
            owners[len(results) - 1] = schedule(lesson)[len(results) - 1][0].place
        return Run(lesson, dict(zip(owners, results, strict=False)))

    def sources(self) -> set[Path]:
        """The files of the author's own modules that the finished lessons loaded."""
        futures = (future for _, future in self.jobs.values() if _has_results(future))
        return {path for future in futures for path in _sources(future.result())}

    def doctest_faults(self) -> list[Fault]:
        result = self.jobs[""][1].result()[0]
        place = Place("src/jigen/__init__.py")
        return result.faults + [
            Fault(place, f"in a docstring example: {text}") for _, text in result.problems
        ]

    def close(self) -> None:
        self.closing.set()
        self.pool.shutdown(cancel_futures=True)

    def _submit(self, name: str, job: Job, lesson: Lesson | None, library: str) -> None:
        data = fingerprint(sorted(lesson.data_folder.rglob("*"))) if lesson else ""
        inputs, future = self.jobs.get(name, (None, None))
        if not future or inputs != (job, library, data) or not _still_holds(future):
            self.jobs[name] = (job, library, data), self.pool.submit(self._run_job, job, lesson)

    def _run_job(self, job: Job, lesson: Lesson | None) -> list[Result]:
        if CAN_FORK:
            results = self._supervise(job, lesson)
            if not (FORKS_MAY_CRASH and any((0, _KILLED) in r.problems for r in results)):
                return results
        results = [Result(ran=False) for _ in job.steps]
        for chosen, wanted in _without_forks(job.steps):
            part = replace(job, steps=tuple(job.steps[at] for at in chosen), forking=False)
            for at, result in zip(chosen, self._supervise(part, lesson), strict=False):
                if at in wanted:
                    results[at] = result
        return results

    def _supervise(self, job: Job, lesson: Lesson | None) -> list[Result]:
        if not job.steps:
            return []
        with tempfile.TemporaryDirectory(prefix="jigen-", ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            (folder / "work").mkdir()
            (folder / "screen").touch()
            if lesson and lesson.data_folder.is_dir():
                shutil.copytree(lesson.data_folder, folder / "work" / "data", ignore=_dangling)
            with _process(job, folder, [*self.private, str(folder)]) as (process, pipe):
                results: list[Result] = []
                try:
                    while result := self._receive(process, pipe, folder / "screen", lesson):
                        results.append(result)
                except ChildProcessError as error:
                    results.append(Result(problems=[(0, str(error))]))
                except (EOFError, BrokenPipeError):  # Windows raises the second, even in `poll`
                    results.append(Result(problems=[(0, _KILLED)]))
                return results

    def _receive(
        self, process: Any, pipe: Connection, screen: Path, lesson: Lesson | None
    ) -> Result | None:
        start = time.monotonic()
        while not pipe.poll(0.05) and process.is_alive():
            if self.closing.is_set():
                return None
            if screen.stat().st_size > OUTPUT_LIMIT:
                raise ChildProcessError("the cell prints more than 1 MB")
            if time.monotonic() > start + _PATIENCE and lesson and lesson.has_changed():
                self.jobs[lesson.name] = None, self.jobs[lesson.name][1]  # to be run again
                raise ChildProcessError("the lesson was saved while this cell was still running")
            if time.monotonic() > start + self.time_limit:
                raise ChildProcessError(f"the cell runs past {self.time_limit:g} s")
        if not pipe.poll():
            raise EOFError
        result: Result | None = pipe.recv()
        return result


def _without_forks(steps: tuple[Step, ...]) -> Iterator[tuple[list[int], list[int]]]:
    """Sets steps apart by running the lesson's cells up to them once more, in a new process.

    Gives the steps of each such run, and those of them whose results count. The expressions of
    one solution, or of the text, share a run, so here one could disturb another, but no cell.
    """
    cells = [at for at, step in enumerate(steps) if step.kind == "cell"]
    for solution in dict.fromkeys(step.solution for step in steps):
        own = [at for at, step in enumerate(steps) if step.solution == solution]
        own_cells, others = ([at for at in own if (at in cells) is kind] for kind in (True, False))
        mixed = own_cells and others and others[0] < own_cells[-1]
        for wanted in (own_cells, others) if mixed else (own,):
            before = (at for at in cells if at < wanted[-1] and steps[at].solution in (0, solution))
            yield sorted({*before, *wanted}), wanted


def _has_results(future: Future[list[Result]]) -> bool:
    return future.done() and not future.exception()


def _sources(results: list[Result]) -> dict[Path, bytes]:
    return {path: seen for result in results for path, seen in result.sources.items()}


def _still_holds(future: Future[list[Result]]) -> bool:
    return (
        _has_results(future)
        and all(result.lasting for result in future.result())
        and all(digest(path) == seen for path, seen in _sources(future.result()).items())
    )


def _dangling(folder: str, names: list[str]) -> list[str]:
    """Links that lead nowhere, such as an editor's locks."""
    return [name for name in names if not Path(folder, name).exists()]


def warm_up(pages: int) -> None:
    """Sets the fork server importing, if it is not yet. The slowest imports pay only if shared.

    Call it while no other thread may start a process, since it changes the environment.
    """
    if CAN_FORK:
        shared = ["sklearn.datasets", "sympy"] if pages > _FEW_PAGES else []
        # multiprocessing runs the command's script again in each worker, with its imports.
        shared += [name for name in ("jigen_site.cli", "mkdocs.__main__") if name in sys.modules]
        with _worker_environment():
            forkserver.set_forkserver_preload([*shared, __name__, "jigen_site.run.worker.preload"])
            forkserver.ensure_running()


@contextlib.contextmanager
def terminating_like_ctrl_c() -> Iterator[None]:
    """So that temporary folders are removed after SIGTERM too."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def fingerprint(paths: Iterable[Path]) -> str:
    return sha256(b"".join(bytes(p) + digest(p) for p in paths if p.is_file())).hexdigest()


def _work(*arguments: Any) -> None:
    from jigen_site.run.worker.main import work  # heavy, and needed only in the child

    work(*arguments)


@contextlib.contextmanager
def _process(job: Job, folder: Path, private: list[str]) -> Iterator[tuple[Any, Connection]]:
    """A running worker. On leaving, it and everything that it started are ended."""
    context: Any = multiprocessing.get_context("forkserver" if job.forking else "spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(job, folder, private, theirs))
    with contextlib.nullcontext() if job.forking else _worker_environment():
        process.start()
    theirs.close()
    try:
        yield process, ours
    finally:
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    child.kill()
        if hasattr(os, "killpg"):
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.join()
        ours.close()


@contextlib.contextmanager
def _worker_environment() -> Iterator[None]:
    """multiprocessing has no way to pass a child its environment but this one."""
    with _starting:
        before = {name: os.environ[name] for name in _ENVIRONMENT if name in os.environ}
        os.environ.update(_ENVIRONMENT)
        try:
            yield
        finally:
            for name in _ENVIRONMENT:
                del os.environ[name]
            os.environ.update(before)
