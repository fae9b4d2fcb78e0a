"""The subcommand that plays a tournament between computer players, and writes its files."""

from collections.abc import Iterator
from pathlib import Path

from bot.app.tournaments.demo import play_event
from bot.app.tournaments.overview import MatchFacts, Sheet
from bot.cli.failures import HostError, write_file
from bot.presenter.cards import Card
from bot.presenter.tournaments.places.podium import podium_card
from bot.presenter.tournaments.places.standings import every_page
from bot.presenter.tournaments.spreadsheets import matches_csv, standings_csv
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.tournaments.competition import Format
from render.charts.bracket import Bracket
from render.pictures import Picture, kind_of


def run_demo(wording: Wording, format: Format, players: int, seed: int, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise HostError("standings.demo_no_folder", path=folder, cause=error.strerror) from error
    print(wording.plain("standings.demo_begins", n=players, seed=seed), flush=True)
    sheet = play_event(wording.plain("standings.demo_name"), format, players, seed)
    pages, podium = every_page(wording, sheet), podium_card(wording, sheet)
    files = dict(_files(sheet, pages, podium))
    for name, content in files.items():
        write_file(folder / name, content)
    for card in (*pages, podium):
        print(f"\n{plain(card.all_text)}")
    print("", wording.say("standings.demo_wrote", path=folder.resolve()), sep="\n")
    print(*(f"  {name}" for name in files), sep="\n")


def _files(sheet: Sheet, pages: list[Card], podium: Card) -> Iterator[tuple[str, bytes]]:
    for number, page in enumerate(pages, 1):
        assert page.picture is not None
        stem = "bracket" if isinstance(page.picture, Bracket) else "standings"
        yield f"{stem}.png" if number == 1 else f"{stem}-{number}.png", _png(page.picture)
    if podium.picture:
        yield "podium.png", _png(podium.picture)
    yield "standings.csv", standings_csv(sheet)
    facts = {pairing.slot: MatchFacts(length=1) for pairing in sheet.competition.pairings}
    yield "matches.csv", matches_csv(sheet, facts)


def _png(picture: Picture) -> bytes:
    return kind_of(picture).draw(picture)
