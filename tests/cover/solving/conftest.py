from random import Random

import pytest

from wordlace.cover.engine import algorithm_x, boards
from wordlace.cover.solving import cheapest, clause_learning, portfolio
from wordlace.cover.solving.portfolio import Solver


def steer(patch, route):
    """Leave every question to one search, however small it is."""
    if route == "natural":
        return
    patch.setattr(cheapest, "SMALL_ENTRIES", -1)
    patch.setattr(algorithm_x, "BARE_WORK", 0)
    if route in ("dense", "sparse"):
        kind = boards.dense_boards if route == "dense" else boards.sparse_boards
        patch.setattr(algorithm_x, "best_boards", kind)
        return
    patch.setattr(portfolio.Probe, "_work", 100)
    patch.setattr(clause_learning, "FIRST_ROOM", 4)
    if route == "portfolio":
        random, take_turns = Random(0), portfolio.take_turns

        def in_any_order(field):
            return take_turns(
                [solver._replace(setup_work=random.randrange(10**5)) for solver in field]
            )

        for module in (portfolio, cheapest):
            patch.setattr(module, "take_turns", in_any_order)
    else:
        search = getattr(portfolio, route)
        patch.setattr(portfolio, "solvers_for", lambda *job: [Solver(0, search(*job))])


@pytest.fixture
def route(request, monkeypatch):
    steer(monkeypatch, request.param)
