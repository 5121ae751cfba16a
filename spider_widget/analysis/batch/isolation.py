"""Games are played in child processes, so that a strategy that hangs or crashes spoils one row.

A child reads pickled requests from its parent, and answers each with a line of JSON. Its watchdog
is `faulthandler`'s, which needs no GIL, and so also stops a loop in compiled code. Whatever else
comes down the pipe is therefore a stack. The child has died only if no answer follows, because on
Windows `faulthandler` also reports exceptions that compiled code goes on to handle.
"""

import faulthandler
import json
import os
import pickle
import random
import re
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple, TextIO, cast

from spider_widget.analysis.batch.referee import (
    Outcome,
    Player,
    Result,
    luck_of,
    one_line,
    place,
    raised,
    referee,
)
from spider_widget.analysis.batch.rows_file import Row
from spider_widget.analysis.start import Start
from spider_widget.engine.moves import Moves
from spider_widget.engine.position import Position
from spider_widget.environment import deaf_to_ctrl_c
from spider_widget.formats.move_text import write_moves

# A child on a cluster is never told that the batch is over: it leaves when it has long been idle.
_IDLE_SECONDS = 30
_LOADING_SECONDS = 120
_SLACK = 0.05
_CHILD = f"from {__name__} import serve; serve()"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_SAME_SET_ORDER = {"PYTHONHASHSEED": "0"}
_REPORTS = ("Timeout", "Fatal Python error", "Windows fatal exception")
_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')


class Request(NamedTuple):
    pickled_player: bytes
    start: Start
    seconds: float  # for each decision
    luck: bool  # whether to measure it


class Children:
    """One batch's child processes on this machine: as many as there are games under way."""

    def __init__(self) -> None:
        self._batch = uuid.uuid4().hex
        self._lock = threading.Lock()
        self._idle: list[_Child] = []
        self._busy: set[_Child] = set()
        self._is_closed = False

    def play(self, request: Request) -> Row:
        with self._lock:
            if self._is_closed:
                return _spoiled("the batch was stopped")
            while self._idle and not self._idle[-1].is_ready:
                self._idle.pop().close()
            child = self._idle.pop() if self._idle else _Child()
            self._busy.add(child)
        try:
            row = child.play(request)
        except BaseException:
            child.close()
            raise
        with self._lock:
            self._busy.remove(child)
            if self._is_closed or not child.is_ready:
                child.close()
            else:
                self._idle.append(child)
        return row

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for child in self._busy:
                child.kill()
            while self._idle:
                self._idle.pop().close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _children_of, (self._batch,)


@lru_cache(maxsize=4)
def _children_of(batch: str) -> Children:
    return Children()


class _Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD],
            env=_ONE_THREAD | _SAME_SET_ORDER | dict(os.environ) | {"PYTHONPATH": _import_path()},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **deaf_to_ctrl_c(),  # an interrupted child would be recorded as a spoiled game
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._last_used = time.monotonic()

    @property
    def is_ready(self) -> bool:
        is_fresh = time.monotonic() - self._last_used < _IDLE_SECONDS / 2
        return is_fresh and self._process.poll() is None

    def play(self, request: Request) -> Row:
        with suppress(OSError):  # the pipe of a child that has died
            pickle.dump(request, self._requests)
            self._requests.flush()
        stack = ""
        for line in self._answers:
            if line.startswith(b"{") and line.endswith(b"\n"):
                self._last_used = time.monotonic()
                return dict(json.loads(line))
            text = line.decode(errors="replace")
            stack = text if text.startswith(_REPORTS) else stack + text
        code = self._process.wait()
        if stack.startswith("Timeout"):
            return _spoiled(f"hung: no answer within {request.seconds:g} s{_place_in(stack)}")
        return _spoiled(f"crashed: its process ended with code {code}{_place_in(stack)}")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        self._answers.close()
        with suppress(OSError):
            self._requests.close()


def _import_path() -> str:
    return os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)


def _place_in(stack: str) -> str:
    """The main thread, which runs the strategy, is listed last."""
    python = stack.partition("C stack trace")[0]  # Python 3.14 adds the C stack at the end
    frame = _FRAME.search(python.rpartition("most recent call first")[2])
    return f" {place(*frame.groups())}" if frame else ""


def _spoiled(reason: str) -> Row:
    return {"result": str(Result.SPOILED), "reason": one_line(reason)}


def serve() -> None:
    """The child's whole life. What a strategy prints goes to stderr, and it has no input."""
    requests = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    faulthandler.enable(answers)
    with suppress(EOFError, OSError):
        while True:
            _die_after(_IDLE_SECONDS, answers)
            print(json.dumps(_answer(pickle.load(requests), answers)), file=answers, flush=True)


def _answer(request: Request, answers: TextIO) -> Row:
    _die_after(_LOADING_SECONDS, answers)
    try:
        # Each game gets a fresh copy of the player, so that it remembers nothing of the last.
        player = pickle.loads(request.pickled_player)
    except Exception as error:
        return _spoiled(f"could not be loaded: {raised(error)}")
    _seed_generators(request.start.position().masked())
    outcome = referee(_watched(player, request.seconds, answers), request.start)
    if not request.luck:
        return _row(outcome)
    _die_after(_LOADING_SECONDS, answers)
    return _row(outcome) | {"adjusted": round(outcome.won - luck_of(outcome), 6)}


def _seed_generators(visible: Position) -> None:
    random.seed(visible.to_text())
    seed = random.getrandbits(32)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def _watched(player: Player, seconds: float, answers: TextIO) -> Callable[[Position], Moves | None]:
    due = 0.0

    def watched(position: Position) -> Moves | None:
        nonlocal due
        # Winding the watchdog starts a thread, which takes longer than a simple decision.
        if (now := time.monotonic()) + seconds > due:
            _die_after(seconds * (1 + _SLACK), answers)
            due = now + seconds * (1 + _SLACK)
        return player(position)

    return watched


def _die_after(seconds: float, answers: TextIO) -> None:
    faulthandler.dump_traceback_later(seconds, file=answers, exit=True)


def _row(outcome: Outcome) -> Row:
    return {
        "result": outcome.result,
        "reason": outcome.reason,
        "length": len(outcome.moves),
        "score": outcome.score,
        "sets": len(outcome.position.done),
        "hidden": outcome.position.hidden,
        "decisions": outcome.decisions,
        "changed": outcome.changed,
        "seconds": round(outcome.seconds, 6),
        "slowest": round(outcome.slowest, 6),
        "line": write_moves(outcome.moves),
    }
