"""Two people who keep playing in one channel, whatever goes wrong."""

import asyncio
import sqlite3
from contextlib import suppress

from bot.app.core import codec
from bot.rules import legal_plays
from tests.bot.discord_ui.world import moves
from tests.faults.audit import moment_in
from tests.faults.patience import attempt

RACE = "XGID=-BBBB----------------bbbb-:0:0:1:00:0:0:0:0:10"
USUAL_TERMS = ({}, {}, {"cube": True}, {"length": 3}, {"clock": "live"})


def open_match(db, channel):
    sql = """SELECT m.id, seq, state, a.user_id, b.user_id FROM matches m
        JOIN players a ON a.id = challenger_id JOIN players b ON b.id = opponent_id
        WHERE channel_id = ? AND status = 'playing'"""
    return db.execute(sql, [channel.id]).fetchone()


def current_board(messages, match_id, seq):
    """The latest of these messages that carries this moment's buttons."""
    for message in messages[::-1]:
        ids = [button.custom_id for button in message.buttons]
        ids += [option.value for menu in message.menus for option in menu.options]
        if moment_in(ids) == (match_id, seq):
            return message
    return None


class Pair:
    TERMS = (*USUAL_TERMS, {"variant": "nackgammon"}, {"session": "standard"}, {"position": RACE})

    def __init__(self, channel, members, db, rng):
        self.channel, self.members, self.db, self.rng = channel, members, db, rng
        self.deleted = []
        self.is_leaving = False

    async def play(self):
        while not self.is_leaving:
            await asyncio.sleep(self.rng.uniform(0.01, 0.5))
            with suppress(sqlite3.OperationalError):
                await attempt(self._act())

    async def _act(self):
        rng, channel = self.rng, self.channel
        found = open_match(self.db, channel)
        if found is None:
            first, second = rng.sample(self.members, 2)
            terms = rng.choice(self.TERMS)
            # An open challenge would be answered with another pair's, if one were waiting.
            asked = await first.command(channel, "challenge", opponent=second, **terms)
            challenge = await asked.shown()
            return await second.click(challenge, "Accept")
        match_id, seq, state, *user_ids = found
        match = codec.read_match(state)
        member = next(each for each in self.members if each.id == user_ids[match.actor])
        board = current_board(channel.messages, match_id, seq)
        if board is None:
            # Only a board that was deleted is asked for. Any other must come by itself.
            lost = current_board(self.deleted, match_id, seq)
            return await member.command(channel, "board") if lost else None
        if rng.random() < 0.02 and not match.barely_begun:
            return await member.command(
                channel, "resign", level=rng.choice(["single", "backgammon"])
            )
        if match.roll and not match.resignation and rng.random() < 0.6:
            play = rng.choice(legal_plays(match.position, match.roll))
            return await member.command(channel, "move", play=str(play))
        controls = [button for button in board.rows[-1] if not button.disabled]
        buttons = moves(board) + [each for each in controls if each.label not in ("Undo", "More")]
        if rng.random() < 0.02:
            return await self._switch(member, board)
        if board.menus and rng.random() < 0.5:
            return await member.choose(board, rng.choice(board.menus[0].options).value)
        reply = await member.click(board, rng.choice(buttons))
        if reply.message and reply.message.ephemeral and reply.message.buttons:
            return await member.click(reply.message, reply.message.buttons[0])
        return reply

    async def _switch(self, member, board):
        """Turns on Auto-roll or Finish for me, if More offers either."""
        more = await (await member.click(board, "More")).shown()
        switches = [each for each in more.buttons if each.label in ("Auto-roll", "Finish for me")]
        return await member.click(more, self.rng.choice(switches)) if switches else None
