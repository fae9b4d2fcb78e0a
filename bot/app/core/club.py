"""A server's settings for its events: its time zone, and who may organise."""

import asyncio
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.times import reading
from bot.app.times.zones import read_zone
from data.club import servers
from data.storage.database import Reader


class Club(NamedTuple):
    zone: ZoneInfo
    organiser_role_id: int | None


async def read(db: Reader, server_id: int) -> Club:
    zone, role_id = await servers.club(db, server_id)
    return Club(ZoneInfo(zone or "UTC"), role_id)


async def of(services: Services, caller: Caller) -> Club:
    return await read(services.db.reader, caller.server_id)


async def read_time(services: Services, caller: Caller, typed: str) -> int:
    """Returns the next such moment, in the server's zone unless the text names another."""
    zone, now = (await of(services, caller)).zone, datetime.fromtimestamp(services.now(), UTC)
    return int((await asyncio.to_thread(reading.read_time, typed, zone, now)).timestamp())


async def read_times(services: Services, caller: Caller, typed: str) -> list[int]:
    """Returns each moment of a typed list."""
    zone, now = (await of(services, caller)).zone, datetime.fromtimestamp(services.now(), UTC)
    moments = await asyncio.to_thread(reading.read_times, typed, zone, now)
    return [int(moment.timestamp()) for moment in moments]


async def set_zone(services: Services, caller: Caller, typed: str) -> ZoneInfo:
    zone = await asyncio.to_thread(read_zone, typed)
    async with services.db.transaction() as db:
        await servers.update(db, caller.server_id, timezone=zone.key)
    return zone


async def set_organisers(services: Services, caller: Caller, role_id: int | None) -> None:
    async with services.db.transaction() as db:
        await servers.update(db, caller.server_id, organiser_role_id=role_id)
