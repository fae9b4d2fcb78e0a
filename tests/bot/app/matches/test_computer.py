"""Playing the computer, with the real engine and no front end."""

from bot.app.matches import archive, loading, turns
from bot.app.matches.challenges import answering, offering, set_positions
from bot.app.matches.terms import Terms
from bot.engine.opponent import Strength
from bot.records.reading import read_record
from bot.rules import actions
from bot.rules.events import Beavered
from bot.rules.match import Phase, Seat, Session
from tests.bot.app.people import caller
from tests.games import scripted
from tests.marks import needs_engine

# The person has three checkers left on the six point, and the computer three on its ace point.
HOPELESS = "XGID=------C-----------------c-:0:0:1:00:0:0:0:0:10"


@needs_engine
async def test_a_session_with_a_beaver_a_second_game_and_its_record(services, monkeypatch):
    for module in ("bot.app.matches.table", "bot.records.mat.dice"):
        monkeypatch.setattr(f"{module}.seeded_dice", lambda *_: scripted(21, 13))
    ann = caller(1)
    terms = set_positions.with_position(Terms(session=Session.STANDARD), HOPELESS)
    challenge = await offering.offer(services, ann, Strength.EXPERT, terms)
    await answering.accept(services, ann, challenge.id, None)

    table = await turns.act(services, ann, actions.Double())
    assert Beavered(Seat.OPPONENT, 4) in await loading.events_of(services.db.reader, table)
    match = (await turns.act(services, ann, actions.Move("6/3"))).match
    assert (match.phase, match.actor) == (Phase.DOUBLED, Seat.CHALLENGER)
    match = (await turns.act(services, ann, actions.AnswerDouble(take=False))).match
    assert (match.phase, match.score, match.ready) == (Phase.BETWEEN, (0, 4), (False, True))

    # The computer wins the opening roll, and has played it by the time that the person is answered.
    match = (await turns.act(services, ann, actions.NextGame())).match
    assert (match.game, match.turns_played, match.actor) == (2, 1, Seat.CHALLENGER)
    assert (match.cube.value, match.checkers(Seat.OPPONENT)[5]) == (1, 2)
    await turns.act(services, ann, actions.Resign(match.most_at_stake(Seat.CHALLENGER)))

    table = await turns.act(services, ann, actions.EndSession())
    assert (table.match.winner, table.match.score) == (Seat.OPPONENT, (0, 5))
    assert await services.db.reader.run("SELECT 1 FROM standings") == []
    _, file = await archive.download(services, ann, table.id)
    record = read_record(file.content)
    assert (record.games, record.end.score) == (2, (0, 5))
