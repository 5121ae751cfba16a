"""The command's exit codes."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    LOST = 3
    UNKNOWN = 4
    # As a shell reports a program that SIGINT or SIGPIPE has ended.
    INTERRUPTED = 130
    PIPE_CLOSED = 141
