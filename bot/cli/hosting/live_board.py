"""Starting and checking the live board. It is imported only when the board is on."""

import asyncio
import errno
import secrets
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import aiohttp

from bot.app.core.places import Shards
from bot.app.core.services import Services
from bot.app.hosting import shard_claims
from bot.app.hosting.shard_claims import Claim
from bot.cli.failures import HostError
from bot.cli.settings import Settings
from bot.presenter.wording import Wording
from bot.web import probing
from bot.web.address import Address
from bot.web.server import serving
from bot.web.sockets import MOST_SOCKETS


@asynccontextmanager
async def running(
    services: Services, settings: Settings, address: Address, mark: str
) -> AsyncIterator[None]:
    """Serves this process's own servers. `mark` is the name of its claim on their shards."""
    count, ids = Claim.of(settings.shard_count, settings.shard_ids)
    own = Shards(count, tuple(ids))
    _allow_open_files(2 * MOST_SOCKETS)
    async with AsyncExitStack() as stack:
        with _explaining_port(address):
            await stack.enter_async_context(serving(services, address, own.have, mark))
        yield


def _allow_open_files(wanted: int) -> None:
    """At the usual limit of 1,024, pages could leave none for Discord or the database."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def check(settings: Settings, address: Address, wording: Wording) -> str:
    """Goes to the public address and back. If the bot is not running, this listens in its place."""
    own = Claim.of(settings.shard_count, settings.shard_ids)
    living = shard_claims.living(settings.database)
    marks = {path.stem for path, claim in living.items() if claim.overlaps(own)}
    asyncio.run(_probe(address, marks) if marks else _probe_a_stand_in(address))
    return wording.say("doctor.web_running" if marks else "doctor.web_stopped", url=str(address))


async def _probe_a_stand_in(address: Address) -> None:
    mark = secrets.token_hex()
    async with AsyncExitStack() as stack:
        with _explaining_port(address):
            await stack.enter_async_context(probing.standing_in(address, mark))
        await _probe(address, {mark})


async def _probe(address: Address, marks: set[str]) -> None:
    facts = {"url": str(address), "listen": address.listen}
    for ask, key in (
        (probing.mark_on_page, "host.web_unreachable"),
        (probing.mark_on_socket, "host.web_no_socket"),
    ):
        try:
            mark = await ask(address)
        except aiohttp.ClientSSLError as error:
            raise HostError("host.web_certificate", **facts) from error
        except aiohttp.ClientResponseError as error:
            raise HostError(key, cause=f"HTTP {error.status}", **facts) from error
        except (aiohttp.ClientError, TimeoutError) as error:
            raise HostError(key, cause=type(error).__name__, **facts) from error
        if mark not in marks:
            raise HostError("host.web_elsewhere", **facts)


@contextmanager
def _explaining_port(address: Address) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        key = "host.web_port_taken" if error.errno == errno.EADDRINUSE else "host.web_cannot_listen"
        raise HostError(key, listen=address.listen, cause=error.strerror or error) from error
