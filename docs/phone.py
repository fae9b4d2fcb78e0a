"""Draws messages of the fake Discord roughly as its dark layout shows them on a phone.

From a test that has the `world` fixture:

    from docs.phone import screenshot
    screenshot("cards.png", world.channel.messages, [a_private_reply.message])

Each list is one phone, 360 points wide, and they stand side by side. A message changes as the bot
edits it, so pass `copy.copy(message)` to keep an earlier look. It needs Debian's `chromium` and
`fonts-noto-color-emoji`.
"""

import json
import re
import subprocess
from base64 import b64encode
from collections.abc import Iterable
from datetime import UTC, datetime
from html import escape, unescape
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from tests.fake_discord.attachments import Attachment
from tests.fake_discord.components import Button, Menu
from tests.fake_discord.messages import Message

WIDTH, GAP, TALLEST = 360, 12, 6000
FONT = Path(str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"))
STYLE = Path(__file__).with_suffix(".css")

_INLINE = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|`(?P<code>[^`]+)`|<@!?(?P<user>\d+)>|<#(?P<channel>\d+)>"
    r"|<t:(?P<time>\d+)(?::(?P<style>\w))?>|\[(?P<link>[^\]]+)\]\(\S+?\)"
    r"|\*\*(?P<b>(?:\\.|[^\\])+?)\*\*|\*(?P<i>(?:\\.|[^\\])+?)\*|~~(?P<s>.+?)~~"
)
_LINE_KINDS = {"-# ": "small", "### ": "h3", "## ": "h2", "# ": "h1", "> ": "quote", "- ": "item"}
_MEASURE = """onload = () => {
    const box = (button) => {
        const {left, right, top} = button.getBoundingClientRect();
        return [button.textContent, left, right, top];
    };
    const layouts = [...document.querySelectorAll("article")].map((message) => [
        message.offsetHeight,
        [...([...message.querySelectorAll(".row")].pop()?.children ?? [])].map(box),
    ]);
    document.body.textContent = JSON.stringify(layouts);
}"""


class Box(NamedTuple):
    label: str
    left: float
    right: float
    top: float


class Layout(NamedTuple):
    height: float
    controls: list[Box]
    """These are the buttons of the message's last row."""


def screenshot(path: str | Path, *phones: Iterable[Message], scale: int = 1) -> None:
    """`scale` is the pixels to a point. A real phone has 2 or 3, so 1 is the harder test."""
    with TemporaryDirectory() as folder:
        shot = Path(folder, "shot.png")
        _open_in_chromium(
            "".join(map(_phone, phones)),
            f"--force-device-scale-factor={scale}",
            f"--window-size={len(phones) * (WIDTH + GAP)},{TALLEST}",
            f"--screenshot={shot}",
        )
        with Image.open(shot) as image:
            image.crop(image.getbbox()).convert("RGB").save(path)


def measure_layouts(messages: Iterable[Message]) -> list[Layout]:
    page = _open_in_chromium(f"{_phone(messages)}<script>{_MEASURE}</script>", "--dump-dom")
    measured = json.loads(unescape(page.partition("<body>")[2].partition("</body>")[0]))
    return [Layout(height, [Box(*box) for box in boxes]) for height, boxes in measured]


def _open_in_chromium(body: str, *options: str) -> str:
    font = f"@font-face {{ font-family: Text; src: url('{FONT.as_uri()}'); font-weight: 100 900 }}"
    with TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text(
            f"<!doctype html><meta charset=utf-8><style>{font}{STYLE.read_text()}</style>{body}",
            "utf-8",
        )
        command = [
            "chromium",
            "--headless",
            "--no-sandbox",  # Its sandbox does not start in a container. The page is our own.
            "--disable-gpu",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--hide-scrollbars",
            "--default-background-color=00000000",
            f"--user-data-dir={folder}",
            *options,
            page.as_uri(),
        ]
        run = subprocess.run(command, check=True, capture_output=True, timeout=120)
        return run.stdout.decode()


def _phone(messages: Iterable[Message]) -> str:
    return f"<main>{''.join(map(_message, messages))}</main>"


def _message(message: Message) -> str:
    parts = ["<header>Backgammon <span>APP</span></header>", _markdown(message.content, message)]
    parts += map(_attachment, message.attachments)
    for embed in message.embeds:
        text = _markdown(embed.get("description", ""), message)
        colour = f"#{embed.get('color', 0):06x}"
        parts.append(f"<div class=embed style='border-color: {colour}'>{text}</div>")
    parts += [f"<div class=row>{''.join(map(_component, row))}</div>" for row in message.rows]
    if message.ephemeral:
        parts.append("<div class=small>Only you can see this</div>")
    return f"<article class='{'pinged' if message.pinged else ''}'>{''.join(parts)}</article>"


def _attachment(file: Attachment) -> str:
    if file.filename.endswith((".png", ".gif")):
        return f"<img src='data:image/{file.filename[-3:]};base64,{b64encode(file.data).decode()}'>"
    return f"<div class=file>📄 <a>{escape(file.filename)}</a></div>"


def _component(item: Button | Menu) -> str:
    if isinstance(item, Menu):
        return f"<div class=menu>{escape(item.placeholder or '')}</div>"
    label = escape(" ".join(filter(None, [item.emoji, item.label])))
    return f"<div class='button style{item.style} {'off' * item.disabled}'>{label}</div>"


def _markdown(text: str, message: Message) -> str:
    html = []
    for at, block in enumerate(text.split("```")):
        if at % 2:
            html.append(f"<pre>{escape(block)}</pre>")
            continue
        for line in block.strip("\n").splitlines():
            mark = next((mark for mark in _LINE_KINDS if line.startswith(mark)), "")
            words = _inline(line.removeprefix(mark), message) or "<br>"
            html.append(f"<div class='{_LINE_KINDS.get(mark, '')}'>{words}</div>")
    return "".join(html)


def _inline(text: str, message: Message) -> str:
    if (found := _INLINE.search(text)) is None:
        return escape(text)
    before, after = text[: found.start()], text[found.end() :]
    return escape(before) + _span(found, message) + _inline(after, message)


def _span(found: re.Match[str], message: Message) -> str:
    if found["time"]:
        moment = datetime.fromtimestamp(int(found["time"]), UTC)
        dated = f"{moment:%d/%m/%Y}" if found["style"] == "d" else f"{moment:%d %B %Y %H:%M}"
        # A test's clock is not the real one, so a relative time only shows the room it takes.
        return f"<time>{'in 10 minutes' if found['style'] == 'R' else dated}</time>"
    kind = str(found.lastgroup)
    words = found[kind]
    match kind:
        case "escaped":
            return escape(words)
        case "code":
            return f"<code>{escape(words)}</code>"
        case "user":
            member = message.channel.guild.members.get(int(words))
            return f"<mark>@{escape(member.name if member else 'unknown-user')}</mark>"
        case "channel":
            return "<mark>#channel</mark>"
        case _:
            tag = "a" if kind == "link" else kind
            return f"<{tag}>{_inline(words, message)}</{tag}>"
