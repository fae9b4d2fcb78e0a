from bot.rules import Position, Roll, legal_plays
from bot.rules.step_graph import step_graph
from tests import cases


def test_the_graph_ends_in_exactly_the_legal_plays():
    for case in cases.load("legal-plays.jsonl"):
        start, roll = Position.from_id(case["position"]), Roll(*case["dice"])
        nodes, positions = step_graph(start, roll), {0: start}
        for index, node in enumerate(nodes):
            for step, after in node:
                reached = positions[index].after(step)
                assert positions.setdefault(after, reached) == reached
        ends = {positions[index] for index, node in enumerate(nodes) if not node}
        assert ends == ({play.result for play in legal_plays(start, roll)} or {start})
