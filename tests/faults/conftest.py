import sys

import pytest


def pytest_runtest_setup():
    if sys.platform != "linux":
        pytest.skip("the bot is forked, and the full disk needs prlimit")
