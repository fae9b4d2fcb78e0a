import pytest

from tests.fake_discord.permissions import ATTACH_FILES, EMBED_LINKS

QUICK = {"pace": "correspondence", "length": 1}


async def test_the_card_shows_the_bracket_and_links_to_the_open_matches(world, event):
    await event.start(format="knockout", **QUICK)
    await world.settled(5)
    played, other = await event.open()
    [before] = event.card.attachments
    assert all(f"/{match[0].id})" in event.card.text for match in (played, other))
    assert f"/{event.card.id})" in event.news

    await event.play(*played)
    await world.settled(5)
    [after] = event.card.attachments
    assert after.data != before.data and " beat " in after.description
    assert f"/{played[0].id})" not in event.card.text and f"/{other[0].id})" in event.card.text
    assert len(world.channel.messages) == 2


@pytest.mark.parametrize("format", ["knockout", "swiss"])
async def test_without_attach_files_the_card_says_it_in_text(world, event, format):
    await event.create(format=format, **QUICK)
    world.channel.permissions &= ~(ATTACH_FILES | EMBED_LINKS)
    await event.command("start")
    await event.play(*(await event.open())[0])
    await world.settled(5)
    assert not event.card.attachments and "Watch" in event.card.text
    assert (" beat " if format == "knockout" else "1–0") in event.card.text


async def test_a_large_fields_changes_are_gathered_for_longer(world, event, monkeypatch):
    monkeypatch.setattr("bot.app.tournaments.tournament.CARD_SECONDS_AN_ENTRANT", 8)
    await event.start(format="knockout", **QUICK)
    await world.settled(40)
    first, second = await event.open()
    await event.play(*first)
    await world.settled(40)
    await event.play(*second)
    await world.settled(5)
    assert "decided: 1" in event.card.text
    await world.settled(40)
    assert "decided: 2" in event.card.text


async def test_a_final_is_announced_once_while_the_consolation_goes_on(world, event):
    def told(words):
        return [each.text for each in world.channel.messages if words in each.text]

    await event.start(format="consolation", **QUICK)
    for match in await event.open():
        await event.play(*match)
    [final] = [match for match in await event.open() if event.players[0] in match]
    await event.play(*final)
    [news] = told("has won")
    assert "Player0" in news and " beat " in news and not told("is over")
    profile = await world.command(world.alice, "profile", player=event.players[0])
    assert "title" not in profile.message.text

    [(_, loser, winner)] = await event.open()
    await event.play_out()
    await event.confirm("result", winner=winner, loser=loser)
    assert len(told("has won")) == 1 and told("is over")
