import json

from bot.records.reading import read_record
from tests.bot.cli.process import run
from tests.bot.records.sgf.test_reader import CASES
from tests.fake_discord.attachments import Upload
from tests.foreign_records import story, xg_file, xg_records
from tests.marks import needs_engine

LOG = read_record((CASES / "analysed.sgf").read_bytes()).events
XG = xg_file(xg_records(3, LOG))


def check(content):
    record = read_record(content)
    assert (record.names, story(record.events)) == (("Zoë", "Ann"), story(LOG))
    assert b"]A[1][" in content
    assert b"Passing cost" in content


@needs_engine
async def test_an_uploaded_xg_is_reviewed_and_exported(world):
    summary = (await world.command(world.alice, "review", file=Upload("m.mat", XG))).message
    await world.restart()
    sent = (await world.click(world.alice, summary, "Export .sgf")).message
    assert (sent.ephemeral, sent.attachments[0].filename[-4:]) == (True, ".sgf")
    check(sent.attachments[0].data)


@needs_engine
async def test_a_damaged_upload_says_so(world):
    reply = await world.command(world.alice, "review", file=Upload("m.xg", XG[:-60]))
    assert "damaged or cut short" in reply.message.text


@needs_engine
def test_the_command_line_exports_too(tmp_path):
    (tmp_path / "a.xg").write_bytes(XG)
    assert json.loads(run("review", "a.xg", "--json", "--sgf", "b.sgf").stdout)["errors"]
    check((tmp_path / "b.sgf").read_bytes())
