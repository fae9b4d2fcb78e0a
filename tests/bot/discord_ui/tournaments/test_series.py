import csv
import io
from datetime import UTC, datetime


async def knockout(event, players=4, **options):
    await event.start(players, format="knockout", pace="correspondence", length=1, **options)
    await event.play_out()


async def test_events_of_one_name_or_series_add_up_and_are_exported(world, event):
    assert "No event has finished" in (await event.command("series")).text
    await knockout(event)
    await knockout(event, name="friday  CUP")
    await knockout(event, name="=Open", series="Friday Cup")
    await knockout(event, name="Blitz")
    choices = await world.bob.autocomplete(world.channel, "tournament series", name="")
    assert [each.name for each in choices] == ["Blitz", "Friday Cup"]

    card = await event.command("series", event.players[0])
    assert "**Player0** · 12 points · 3 titles · 3 events" in card.text and card.attachments
    [file] = (await event.click(event.players[0], card, "Export")).attachments
    header, best, *rest = csv.reader(io.StringIO(file.data.decode("utf-8-sig")))
    assert file.filename == "series.csv" and header[:3] == ["place", "player", "points"]
    assert header[-1].endswith("=Open #3") and len(rest) == 3
    assert best == ["1", "Player0", "12", "4", "4", "4"]
    assert "4 points" in (await event.command("series", name="blitz")).text
    assert "No series of that name" in (await event.command("series", name="Sunday")).text
    assert "no results for 2001" in (await event.command("series", year=2001)).text


async def test_an_event_counts_in_the_year_of_its_start_in_the_servers_zone(world, event):
    await knockout(event)
    async with world.services.db.transaction() as db:
        start = datetime(2024, 12, 31, 23, 30, tzinfo=UTC).timestamp()
        await db.write("UPDATE tournaments SET starts_at = ?", start)
    assert "year 2024" in (await event.command("series")).text
    await world.command(world.admin, "admin timezone", zone="Europe/Madrid")
    assert "year 2025" in (await event.command("series")).text


async def test_a_private_channels_event_counts_only_for_those_who_may_see_it(world, event):
    await knockout(event)
    role, eve, hall = (
        world.guild.role("Club"),
        world.guild.member("Eve"),
        world.guild.channel("hall"),
    )
    world.alice.give(role)
    await world.channel.restrict_to(role)
    assert "Player0" in (await world.command(world.alice, "tournament series", hall)).message.text
    assert "No event has" in (await world.command(eve, "tournament series", hall)).message.text
    assert await eve.autocomplete(hall, "tournament series", name="") == []


async def test_someone_forgotten_leaves_the_ranking_and_the_others_keep_their_points(world, event):
    await knockout(event)
    gone = event.players[1]
    assert "Player1" in (await event.command("series")).text
    question = (await world.command(gone, "forget")).message
    await event.click(gone, question, question.buttons[0])
    ranking = (await event.command("series")).text
    assert "Player1" not in ranking and "**Player0** · 4 points" in ranking
