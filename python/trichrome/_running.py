"""Runs the extension module's calls so that Ctrl-C stops them.

Python handles a signal only on its main thread, and only between two steps of Python code. So a
long call goes to a thread of its own, while the calling thread waits and can be interrupted.
"""

from __future__ import annotations

import os
import queue
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from . import _native
from ._command import WORKER
from ._keywords import Settings

Data = TypeVar("Data")
Result = TypeVar("Result")

# On Windows a signal does not end a wait, so each wait is only this many seconds long.
_POLL = 0.05


def core_count() -> int:
    """The number of cores that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def options_of(search: Settings) -> _native.Options:
    return _native.Options(WORKER, **{"threads": core_count(), **search})


class Search:
    """One call that can be canceled. `post` lets the call have work done on the calling thread."""

    def __init__(self, search: Settings) -> None:
        self.options = options_of(search)
        self._tasks: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()

    def post(self, task: Callable[[], object]) -> None:
        self._tasks.put(task)

    def run(
        self, call: Callable[[_native.Options], Data], finish: Callable[[Data], Result]
    ) -> Result:
        """Return what `finish` makes of what `call` returns.

        An exception on the calling thread, such as KeyboardInterrupt, cancels the call. It is then
        raised with what has been found so far as its attribute `result`.
        """
        outcome = _Outcome(lambda: call(self.options), self._tasks)
        try:
            outcome.wait()
        except BaseException as stop:
            self.options.cancel()
            if outcome.thread.ident is not None:
                outcome.ended.wait()
            # The call may have ended with nothing that makes a result.
            with suppress(IndexError, ValueError):
                vars(stop)["result"] = finish(outcome.values[0])
            raise
        return finish(outcome.get())


def wait_for(call: Callable[[], Data]) -> Data:
    """Return what `call` returns. It cannot be canceled, so Ctrl-C only ends the wait for it."""
    outcome = _Outcome(call, queue.SimpleQueue())
    outcome.wait()
    value: Data = outcome.get()
    return value


class _Outcome:
    """What a call on another thread returns or raises."""

    def __init__(
        self, call: Callable[[], Any], tasks: queue.SimpleQueue[Callable[[], object] | None]
    ) -> None:
        self.values: list[Any] = []
        self.errors: list[BaseException] = []
        self.ended = threading.Event()
        self.thread = threading.Thread(target=self._work, name="trichrome", daemon=True)
        self._call, self._tasks = call, tasks

    def _work(self) -> None:
        try:
            self.values.append(self._call())
        except BaseException as error:  # noqa: BLE001 (the calling thread raises it)
            self.errors.append(error)
        self.ended.set()
        self._tasks.put(None)

    def wait(self) -> None:
        """Start the call, and do the tasks that it posts until it has ended."""
        self.thread.start()
        while True:
            try:
                task = self._tasks.get(timeout=_POLL)
            except queue.Empty:
                continue
            if task is None:
                return
            task()

    def get(self) -> Any:
        if self.errors:
            raise self.errors.pop()
        return self.values[0]


def best_so_far(interrupt: BaseException | None = None) -> Any:
    """What a search had found when Ctrl-C stopped it, or None if there was no such search.

    The `interrupt` is by default the exception that is being handled, or else the last one that
    reached the prompt. So in a notebook, stop the cell and call this in the next.

    >>> import trichrome
    >>> def press_ctrl_c(bounds):
    ...     raise KeyboardInterrupt
    >>> hard = trichrome.generate_graph("random", 300, 0.5)
    >>> try:
    ...     result = trichrome.chromatic(hard, callback=press_ctrl_c)
    ... except KeyboardInterrupt:
    ...     result = trichrome.best_so_far()
    >>> result.status, len(result.coloring)
    ('bounded', 300)
    """
    interrupt = interrupt or sys.exc_info()[1] or getattr(sys, "last_value", None)
    return getattr(interrupt, "result", None)


def warn(message: str) -> None:
    """Issue a warning that points at the line which called this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
