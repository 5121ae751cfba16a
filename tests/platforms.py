"""For the few tests that rest on signals, permissions, links or a shell script."""

import os

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has nothing of this kind")
