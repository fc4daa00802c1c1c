"""Make a book's puzzles on two cores.

A filler spends much of its time in Python, so threads alone gain little. Where it is safe, each
thread hands its work to a forked process, which inherits the book and needs no main guard.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from typing import TypeVar, cast

from wordlace.core.errors import GaveUp
from wordlace.core.run import Run, cores, tick

Result = TypeVar("Result")

_WORKERS = 2  # Fills wait for all but the last one before them, so more would stand idle.
_POLL_SECONDS = 0.05


@contextmanager
def workers(
    work: Callable[..., Result], *, are_wanted: bool
) -> Iterator[Callable[..., Callable[[], Result]]]:
    """A function that begins the work on plain arguments, and gives the way to wait for it."""
    if not are_wanted or cores() < _WORKERS:
        yield lambda *arguments: partial(work, *arguments)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ExitStack() as stack, Run() as run:
        if sys.platform == "linux" and threading.active_count() == 1:
            with suppress(OSError, AssertionError):  # No more processes, or this one is a daemon.
                work = _forked(work, stack)
        threads = ThreadPoolExecutor(_WORKERS, "wordlace")
        stack.callback(threads.shutdown, cancel_futures=True)
        stack.callback(run.cancel)
        yield lambda *arguments: threads.submit(copy_context().run, work, *arguments).result


def _forked(work: Callable[..., Result], stack: ExitStack) -> Callable[..., Result]:
    """Each process has a pipe of its own. Those of a `multiprocessing.Pool` share locks, so the
    pool may hang if it is stopped while they are busy, or if one of them dies."""
    import multiprocessing
    from multiprocessing.connection import Connection

    def serve(theirs: Connection, ours: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends its workers.
        ours.close()
        with suppress(EOFError, ConnectionError):  # The parent has died.
            while True:
                theirs.send(work(*theirs.recv()))

    def remotely(*arguments: object) -> Result:
        tick()
        pipe = idle.get()
        try:
            pipe.send(arguments)
            while not pipe.poll(_POLL_SECONDS):
                tick()
            return cast(Result, pipe.recv())
        except (EOFError, ConnectionError):
            raise GaveUp("Gave up: a process was killed, perhaps for lack of memory.") from None
        finally:
            idle.put(pipe)

    idle = SimpleQueue[Connection]()
    for _ in range(_WORKERS):
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("fork").Process(target=serve, args=(theirs, ours))
        with theirs:
            process.start()
        idle.put(stack.enter_context(ours))
        stack.callback(process.join)
        stack.callback(process.kill)
    return remotely
