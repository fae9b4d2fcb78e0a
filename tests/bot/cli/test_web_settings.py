import pytest

from bot.cli.failures import HostError
from bot.cli.settings import load_settings


@pytest.fixture
def read(monkeypatch):
    def read(url, listen=""):
        monkeypatch.setenv("BACKGAMMON_WEB_URL", url)
        monkeypatch.setenv("BACKGAMMON_WEB_LISTEN", listen)
        return load_settings().web

    return read


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bg.example.com", "https://bg.example.com"),
        (' "HTTPS://BG.Example.com:443/" ', "https://bg.example.com"),
        ("<https://example.com:8443/Club/board/>", "https://example.com:8443/Club/board"),
        ("tábula.example", "https://xn--tbula-xqa.example"),
        ("localhost:8470", "http://localhost:8470"),
        ("http://127.0.0.1:8470", "http://127.0.0.1:8470"),
        ("[::1]:8470", "http://[::1]:8470"),
        ("https://localhost", "https://localhost"),
    ],
)
def test_a_public_address_is_read_as_a_browser_would_send_it(read, typed, meant):
    assert str(read(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "127.0.0.1:8470"),
        ("9000", "127.0.0.1:9000"),
        (":9000", "127.0.0.1:9000"),
        ("0.0.0.0", "0.0.0.0:8470"),
        ("http://localhost:80/", "localhost:80"),
        ("[::]:9000", "[::]:9000"),
    ],
)
def test_the_host_or_the_port_to_listen_on_may_be_left_out(read, typed, meant):
    assert read("bg.example.com", typed).listen == meant


@pytest.mark.parametrize("typed", ["", "off", "No"])
def test_the_board_is_off_with_no_address(read, typed):
    assert read(typed, "not read") is None


@pytest.mark.parametrize(
    ("url", "listen", "key"),
    [
        *(
            (url, "", "web_url_not_https")
            for url in ("http://a.example", "http://localhost.example")
        ),
        *(
            (url, "", "bad_web_url")
            for url in (
                *("on", "https://", "ftp://a.example", "a b.example", "https:/a.example"),
                *("a.example:99999", "me:pw@a.example", "a.example/?b=c", "a.example/#b"),
                *("a.example/{b}", "a.example/" + "b" * 300),
            )
        ),
        *(
            ("a.example", listen, "bad_web_listen")
            for listen in ("0", "70000", "localhost:http", "localhost:80/board", "a b")
        ),
    ],
)
def test_a_bad_value_is_named(read, url, listen, key):
    with pytest.raises(HostError) as raised:
        read(url, listen)
    assert raised.value.key == f"host.{key}"
