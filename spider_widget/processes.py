"""What Windows and POSIX do differently about child processes, pipes and shells."""

import errno
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any


def deaf_to_ctrl_c() -> dict[str, Any]:
    """`Popen`'s options for a child that Ctrl+C in the terminal does not reach."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def is_closed_pipe(error: OSError) -> bool:
    """For an error in writing."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def for_shell(word: str) -> str:
    """Quoted, for a person to paste. To cmd, a single quotation mark is part of the name."""
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(word)


def leaving_ctrl_c_to(parent: int, work: Callable[..., Any], *arguments: Any) -> Any:
    """For a task in a pool. A worker that is interrupted between tasks would print a traceback."""
    if os.getpid() != parent and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work(*arguments)
