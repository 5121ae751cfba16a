"""What Windows and POSIX do differently about child processes, pipes and shells."""

import errno
import shlex
import subprocess
import sys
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
