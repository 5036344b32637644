"""A child of `serve`: `python -m eventsense_site.child MODULE:LOOP [ARGUMENT...]` runs one loop."""

import gc
import os
import signal
import sys
from importlib import import_module
from pkgutil import resolve_name
from threading import Event as Signal
from threading import Thread

import django

from eventsense_site.cli import GC_THRESHOLDS


def _take_parents_pipe() -> int:
    """Off standard input: on Windows, loading SciPy or NumPy hangs while another thread is reading that."""
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    return pipe


def _exit_with_parent(pipe: int) -> None:
    # The pipe closes however the parent ends. Jobs and collectors are built to be cut off anywhere.
    os.read(pipe, 1)
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*GC_THRESHOLDS)
    django.setup()
    import_module("eventsense_site.celery")
    Thread(target=_exit_with_parent, args=[_take_parents_pipe()], daemon=True).start()
    resolve_name(sys.argv[1])(*sys.argv[2:], Signal())
