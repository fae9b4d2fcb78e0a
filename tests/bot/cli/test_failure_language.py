import pytest

from tests.bot.cli.process import run
from tests.data.moving.clubs import club


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("servers list --language es", "No hay"),
        ("--language gl servers list", "Non hai"),
        ("--language gl verify missing.mat --language es", "No se "),
        ("servers list", "There is no"),
    ],
)
def test_a_failure_is_explained_in_the_language_asked_for(line, said):
    done = run(*line.split())
    assert done.returncode == 1 and said in done.stderr


def test_the_language_before_servers_reaches_its_subcommands(tmp_path):
    club(tmp_path / "games.db")
    assert "1 servidor en" in run("--language", "es", "servers", "list").stdout
