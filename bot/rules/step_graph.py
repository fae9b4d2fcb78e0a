"""Every way to play a roll one step at a time, for a board that knows no rules."""

from bot.rules.dice import Roll
from bot.rules.drafts import Draft
from bot.rules.position import Position, Step

Node = list[tuple[Step, int]]
"""Each legal step, with the index of the node that it leads to. A whole play has none."""


def step_graph(position: Position, roll: Roll) -> list[Node]:
    """Returns a node for each position on the way, and the first is the start.

    Paths that meet share a node, since a double can have 17,000 of them.
    """
    drafts = [Draft(position, roll)]
    nodes: list[Node] = []
    indexes: dict[tuple[Position, tuple[int, ...]], int] = {}
    for draft in drafts:
        nodes.append([])
        for step in draft.legal_steps():
            after = draft.then(step)
            index = indexes.setdefault((after.position, after.dice_left), len(drafts))
            if index == len(drafts):
                drafts.append(after)
            nodes[-1].append((step, index))
    return nodes
