"""Signs in to the page that `COMMAND... play --browser` serves, and fetches all of its files."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

PAGE = Path(__file__).parents[1] / "bot/web/page"


@contextmanager
def serving(command, folder, *options):
    """Yields the printed link, and then checks that Ctrl-C stops the process quietly."""
    # The browser that it is to open is `true`, which does nothing.
    environment = os.environ | {"BACKGAMMON_DB": str(folder / "games.db"), "BROWSER": "true"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    arguments = [*command, "play", "--browser", *options]
    with subprocess.Popen(arguments, env=environment, start_new_session=True, **pipes) as process:
        try:
            link = next((line for line in process.stdout if line.startswith("http://")), None)
            assert link, process.stderr.read()
            yield link.strip()
        finally:
            # A terminal sends Ctrl-C to the engine's workers too.
            os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)


def fetch_the_page(link):
    origin, secret = re.match(r"(.*)/#key=([\w-]+)", link).groups()
    fetch = build_opener(ProxyHandler({})).open
    assert fetch(Request(f"{origin}/sign-in", secret.encode(), {"Origin": origin})).status == 204
    for path in filter(Path.is_file, PAGE.rglob("*")):
        assert fetch(f"{origin}/{path.relative_to(PAGE).as_posix()}").read() == path.read_bytes()
    assert b"<html" in fetch(f"{origin}/").read()
    assert b"play --browser" in fetch(f"{origin}/words/gl.json").read()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, serving(sys.argv[1:], Path(scratch)) as link:
        fetch_the_page(link)
