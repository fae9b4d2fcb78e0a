import sys
import webbrowser

import pytest
from playwright.async_api import expect
from typer.testing import CliRunner

from bot.cli import browser
from bot.cli.app import app
from bot.cli.browser import Wishes, is_at_a_desktop
from bot.engine.opponent import Strength
from tests.bot.cli.process import COMMAND
from tests.bot.web.chromium import launched
from tests.installed_page import fetch_the_page, serving


@pytest.mark.parametrize(
    ("variables", "is_typed", "program", "expected"),
    [
        ({"DISPLAY": ":0"}, True, "xdg-open", True),
        ({"WAYLAND_DISPLAY": "wayland-0"}, True, "firefox", True),
        ({}, True, "firefox", False),
        ({"DISPLAY": ":0"}, False, "firefox", False),
        ({"DISPLAY": "localhost:10", "SSH_CONNECTION": "a b c d"}, True, "firefox", False),
        ({"DISPLAY": ":0"}, True, "/usr/bin/lynx", False),
        ({"DISPLAY": ":0"}, True, None, False),
    ],
)
def test_what_counts_as_a_desktop(monkeypatch, variables, is_typed, program, expected):
    def get():
        if program is None:
            raise webbrowser.Error
        return webbrowser.GenericBrowser(program)

    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "SSH_TTY"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: is_typed)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(webbrowser, "get", get)
    assert is_at_a_desktop() is expected


@pytest.mark.parametrize(
    ("line", "wishes"),
    [
        ("", Wishes()),
        ("--language en", Wishes("en")),
        ("play --browser", Wishes()),
        ("--language gl play --browser", Wishes("gl")),
        (
            "play --browser --computer expert --length 5 --no-cube --language es",
            Wishes("es", Strength.EXPERT, 5, False),
        ),
    ],
)
def test_what_a_command_asks_of_the_page(monkeypatch, line, wishes):
    asked = []
    monkeypatch.setattr(browser, "is_at_a_desktop", lambda: True)
    monkeypatch.setattr(browser, "play_in_browser", lambda *given: asked.append(given[-1]))
    assert CliRunner().invoke(app, line.split()).exit_code == 0
    assert asked == [wishes]


@pytest.mark.browser
async def test_a_newcomer_plays_the_computer_and_carries_on_after_ctrl_c(tmp_path):
    pytest.importorskip("bgsage")
    async with launched() as chromium:
        with serving(COMMAND, tmp_path) as link:
            page = await chromium.page(link)
            await page.get_by_role("radio", name="Intermediate").check()
            await page.get_by_role("radio", name="Match to 3").check()
            await page.get_by_role("button", name="Play", exact=True).click()
            await page.get_by_label("Type a move").wait_for()
            stranger = await chromium.page(link)
            await stranger.get_by_text("play --browser").wait_for()
            await stranger.close()
            await page.close()
        with serving(COMMAND, tmp_path, "--language", "es") as link:
            page = await chromium.page(link)
            saved = page.get_by_role("listitem").filter(has_text="Máquina (intermedia)")
            await saved.get_by_role("link", name="Continuar").click()
            await expect(page.locator('[data-point="6"]')).to_be_visible(timeout=60_000)
            assert "table=" in page.url
    assert chromium.errors == []


def test_every_file_of_the_page_is_served(tmp_path):
    with serving(COMMAND, tmp_path) as link:
        fetch_the_page(link)
