from datetime import datetime
from zoneinfo import ZoneInfo


async def test_a_played_match_has_its_local_date_length_score_and_number(world, event):
    await world.command(world.admin, "admin timezone", zone="Pacific/Kiritimati")
    await event.start(format="knockout", length=3)
    thread, first, second = (await event.open())[0]
    await event.play(thread, first, second)
    today = datetime.fromtimestamp(world.time(), ZoneInfo("Pacific/Kiritimati")).date()
    played, waiting = await event.sheet("matches.csv")
    score = "3–0" if played["winner"] == played["first"] else "0–3"
    assert list(played.values())[6:] == [today.isoformat(), "3", score, "1"]
    assert list(waiting.values())[6:] == ["", "3", "", ""]
