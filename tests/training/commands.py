"""Runs the project's own programs, as a developer does."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_module(*words):
    """What `python -m WORDS` prints. It must succeed."""
    command = [sys.executable, "-m", *map(str, words)]
    reply = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert reply.returncode == 0, reply.stdout + reply.stderr
    return reply.stdout
