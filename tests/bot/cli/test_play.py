import io
import re
import sys

from bot.cli.keyboard import _lines
from tests.bot.cli.process import COMMAND, run
from tests.installed_game import play_a_game


def test_a_whole_game_is_rated_on_the_local_leaderboard(tmp_path):
    assert re.search(r"1\. (White|Black) 1510\? · 1 won", play_a_game(COMMAND, tmp_path))


def test_the_open_game_is_resumed():
    first, second = (run("play", *flags, typed="/position\n").stdout for flags in (["--cube"], []))
    assert "saved game" in second
    assert first.splitlines()[-1] == second.splitlines()[-1]


def test_after_a_game_it_waits_for_the_next_command():
    typed = "/resign level:gammon\n/accept\n/position\n/challenge cube:true\n/quit\n/help\n"
    done = run("play", typed=typed)
    assert done.returncode == 0
    assert re.search(r"(?s)wins 2 points.*no game under way.*with the doubling cube", done.stdout)
    assert "plays the roll" not in done.stdout


def test_bad_input_is_explained():
    done = run("play", typed="/dance\n/resign everything\nbar/20\n13/x\n\n/challenge\n")
    for words in (
        "not know that command",
        "/resign gammon",
        "on the bar",
        "read that",
        "under way",
    ):
        assert words in done.stdout


def test_a_huge_line_is_refused_and_the_next_is_obeyed():
    done = run("play", typed=f"/quit{' ' * 50_000}/rules\n/help\n")
    assert done.stdout.count("more than 1000 characters") == 1
    assert "plays the roll" in done.stdout
    assert "The pages" not in done.stdout


def test_a_huge_line_is_refused_before_the_rest_is_read(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{'x' * 100_000}\n{'y' * 1000}\n/help"))
    lines = _lines()
    assert len(next(lines)) == sys.stdin.tell() == 1001
    assert list(lines) == ["y" * 1000, "/help"]


def test_the_picture_goes_where_it_is_asked_to(tmp_path):
    run("play", "--picture", tmp_path / "my_board.png")
    assert (tmp_path / "my_board.png").stat().st_size < 60_000
    done = run("play", "--picture", tmp_path / "missing" / "board.png")
    assert done.returncode == 0
    assert "could not write" in done.stdout


def test_with_no_token_the_bare_command_says_how_to_get_one_and_plays():
    done = run()
    assert done.returncode == 0
    assert re.search(r"(?s)discord.com/developers.*167 pips", done.stdout)


def test_the_language_flag_goes_before_or_after_the_command():
    assert "Bando negro" in run("play", "--language", "gl").stdout
    assert "fichas" in run("--language", "es", "play", typed="/rules\n").stdout
    assert "en, es, gl" in run("play", "--language", "xx").stderr
