"""Runs notebooks in real Jupyter kernels, each forked from a process that has the imports done."""

import atexit
import builtins
import json
import os
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from types import SimpleNamespace

from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

SLOW_IMPORTS = ["ipykernel.kernelapp", "pandas", "matplotlib.pyplot", "sklearn.datasets", "sympy"]
# Without a tight box, a figure is drawn once and not twice.
SETTINGS = [
    "--HistoryManager.enabled=False",
    "--InlineBackend.print_figure_kwargs={'bbox_inches': None}",
]


def execute(book, folder, modules=None, **options):
    """Fills the notebook's outputs. The kernel works in `folder`, and looks in `modules` first."""
    with tempfile.TemporaryDirectory() as sockets:
        manager = _Running(transport="ipc", ip=f"{sockets}/k", connection_file=f"{sockets}/k.json")
        manager.write_connection_file()
        order = [manager.connection_file, str(folder), modules and str(modules)]
        print(json.dumps(order), file=_parent().stdin, flush=True)
        kernel = int(_parent().stdout.readline())
        client = NotebookClient(book, km=manager, timeout=120, **options)
        try:
            client.execute()
        finally:
            os.kill(kernel, signal.SIGKILL)
            if client.kc:
                client.kc.stop_channels()


class _Running(AsyncKernelManager):
    has_kernel = True

    async def _async_is_alive(self):
        return True


@cache
def _parent():
    """It ends with the tests, when its input does."""
    env = os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}  # as in a kernel
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    parent = subprocess.Popen([sys.executable, "-P", __file__], env=env, **pipes)
    atexit.register(parent.communicate)
    return parent


def _fork_kernels():
    builtins.get_ipython = lambda: SimpleNamespace(kernel=True)  # pandas asks as it is imported
    kernelapp, *_ = [import_module(name) for name in SLOW_IMPORTS]
    del builtins.get_ipython
    for connection, folder, modules in map(json.loads, sys.stdin):
        if os.fork() == 0:
            answer = os.fdopen(os.dup(1), "w")  # the kernel takes the output over
            os.chdir(folder)
            sys.path[:0] = [modules] if modules else []
            kernel = kernelapp.IPKernelApp.instance(quiet=True, parent_handle=os.getppid())
            kernel.initialize(["-f", connection, *SETTINGS])
            print(os.getpid(), file=answer, flush=True)
            kernel.start()
            os._exit(0)
        os.wait()


if __name__ == "__main__":
    _fork_kernels()
