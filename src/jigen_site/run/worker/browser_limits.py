"""Takes from the build, while it runs an exercise, what a reader's browser does not have."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from jigen_site.browser.isolation import isolated
from jigen_site.lesson.library import library_folder

# The public modules that Pyodide can import. A browser test compares this with the real one.
_LISTED = """
__future__ abc annotationlib argparse array ast asyncio atexit base64 bdb binascii bisect builtins
bz2 cProfile calendar cmath cmd code codecs codeop collections colorsys compileall compression
concurrent configparser contextlib contextvars copy copyreg csv ctypes dataclasses datetime
decimal difflib dis doctest email encodings enum errno faulthandler fcntl filecmp fileinput
fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib gzip
hashlib heapq hmac html http imaplib importlib inspect io ipaddress itertools json keyword
linecache locale logging lzma mailbox marshal math mimetypes mmap modulefinder multiprocessing
netrc ntpath nturl2path numbers opcode operator optparse os pathlib pdb pickle pickletools pkgutil
platform plistlib poplib posix posixpath pprint profile pstats pty py_compile pyclbr pydoc pyexpat
queue quopri random re reprlib rlcompleter runpy sched secrets select selectors shelve shlex
shutil signal site smtplib socket socketserver sqlite3 sre_compile sre_constants sre_parse ssl
stat statistics string stringprep struct subprocess symtable sys sysconfig tabnanny tarfile
tempfile termios textwrap threading time timeit token tokenize tomllib trace traceback tracemalloc
tty types typing unicodedata unittest urllib uuid warnings wave weakref webbrowser wsgiref xml
xmlrpc zipapp zipfile zipimport zlib zoneinfo
"""
STANDARD_LIBRARY = frozenset(_LISTED.split())
_WINDOWS = {"nt", "msvcrt", "winreg"}  # on which the standard library itself rests there
_ALLOWED = STANDARD_LIBRARY | _WINDOWS | {"numpy", "jigen"}
_LEFT_OUT = ("numpy.f2py",)  # by publish/vendor.py
_IMPOSSIBLE = (
    "subprocess.Popen",
    "os.system",
    "os.fork",
    "os.posix_spawn",
    "_thread.start",
    "socket.connect",
    "socket.getaddrinfo",
)
_readable: list[Path] = []  # empty unless an exercise is running


def as_in_the_browser[T](action: Callable[[], T]) -> T:
    def confined() -> T:
        sys.meta_path.insert(0, _Refuser())
        tempfile.tempdir = folder
        return action()

    _listen()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        code = [Path(os.__file__).parent, Path(np.__file__).parent, library_folder()]
        _readable[:] = [path.resolve() for path in (*code, Path(folder))]
        absent = {name: sys.modules.pop(name) for name in list(sys.modules) if not _is_there(name)}
        try:
            return isolated(confined)
        finally:
            sys.modules.update(absent)
            _readable.clear()


def _is_there(module: str) -> bool:
    package = module.partition(".")[0]
    inner = package.startswith("_") and package in sys.stdlib_module_names
    known = package in _ALLOWED or inner or package.startswith("_sysconfigdata")
    return known and not module.startswith(_LEFT_OUT)


class _Refuser:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if not _is_there(name):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


@cache  # since a hook cannot be removed
def _listen() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not _readable:
        return
    if event.startswith(_IMPOSSIBLE):
        raise OSError("the browser has no processes, threads or sockets")
    if event == "open" and not isinstance(arguments[0], int):
        path = Path(os.fsdecode(arguments[0])).resolve()
        if not any(path.is_relative_to(folder) for folder in _readable):
            raise FileNotFoundError(f"the browser has no file {arguments[0]}")
