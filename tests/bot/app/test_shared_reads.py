import asyncio
from itertools import count

from bot.app.core.crowds import SharedReads


def counting(failing=()):
    numbers = count(1)

    async def read():
        number = next(numbers)
        await asyncio.sleep(0)
        if number in failing:
            raise LookupError
        return number

    return read


async def test_only_those_who_asked_before_a_reading_began_share_it():
    reads, read = SharedReads(), counting()
    assert await asyncio.gather(*(reads.get(key, read) for key in "aaaba")) == [1, 2, 2, 3, 2]
    assert await reads.get("a", read) == 4


async def test_after_a_failed_reading_the_next_in_line_reads_again():
    reads, read = SharedReads(), counting(failing=[2])
    asked = (reads.get("a", read) for _ in range(4))
    first, failed, *rest = await asyncio.gather(*asked, return_exceptions=True)
    assert first == 1 and isinstance(failed, LookupError) and rest == [3, 3]
