import importlib.util

import pytest

from benchmarks.gnubg import PROGRAM

needs_engine = pytest.mark.skipif(
    importlib.util.find_spec("bgsage") is None, reason="bgsage has no build for this platform"
)
needs_gnubg = pytest.mark.skipif(PROGRAM is None, reason="GNU Backgammon (gnubg) is not installed")
