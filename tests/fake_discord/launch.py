"""Run the bot's command line against the fake: `python -m tests.fake_discord.launch URL ARGS`."""

import ipaddress
import sys
from urllib.parse import urlsplit


def point_client_at(url):
    """Send all of discord.py's traffic to `url`, and return a function that undoes it."""
    if not _is_loopback(url):
        raise ValueError(f"{url!r} is not of the form http://127.0.0.1:PORT")

    # A spawned worker imports this module again as its main one, and must not pay for discord.py.
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    origin = yarl.URL(url).origin()
    Route.BASE = f"{origin}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = origin.with_scheme("ws") / "gateway"

    def restore():
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = before

    return restore


def _is_loopback(url):
    try:
        parts = urlsplit(url)
        return parts.scheme == "http" and ipaddress.ip_address(parts.hostname).is_loopback
    except ValueError:
        return False


def main():
    if len(sys.argv) < 2:
        return __doc__
    try:
        point_client_at(sys.argv[1])
    except ValueError as error:
        return str(error)
    sys.argv = ["backgammon-bot", *sys.argv[2:]]

    from bot import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
