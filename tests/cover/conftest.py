import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordlace.cover import search
from wordlace.cover.engine import algorithm_x, boards

PATHS = ["bare", "dense", "unmerged", "sparse", "dense endgame", "sparse endgame"]
PATHS += ["threads", "executor"]


def force(patch, path):
    """Send every search down one path, however small it is. Return the keywords to search with."""
    if path != "bare":
        patch.setattr(algorithm_x, "BARE_WORK", 0)
    kind = boards.sparse_boards if "sparse" in path else boards.dense_boards
    patch.setattr(algorithm_x, "best_boards", kind)
    if path == "unmerged":
        patch.setattr(boards, "MAX_MERGED_OPTIONS", 0)
        patch.setattr(boards, "FEW_WORDS", 0)
    if "endgame" in path:
        start = algorithm_x.Walker.start

        def start_after_the_memos_trial(walker, *place):
            walker.cursor["work"] += algorithm_x.MEMO_TRIAL << 10
            start(walker, *place)

        patch.setattr(algorithm_x.Walker, "start", start_after_the_memos_trial)
    if path in ("threads", "executor"):
        task = search.Search._task

        def short_task(self, *arguments, **keywords):
            return task(self, *arguments, **keywords)._replace(nodes=2 + self.state.nodes // 8)

        patch.setattr(search.Search, "_task", short_task)
        patch.setattr(search, "ALONE_SECONDS", 0)
        patch.setattr(search, "NODES_PER_LEVEL", 0)
    if path == "executor":
        return {"executor": ThreadPoolExecutor(2)}
    return {"threads": 3 if path == "threads" else 1}


@pytest.fixture(autouse=True)
def random_exclusions_are_no_slips():
    warnings.filterwarnings("ignore", "The exclusions have no|No option asserts|A fact that excl")


@pytest.fixture(params=PATHS)
def path(request, monkeypatch):
    return force(monkeypatch, request.param)


@pytest.fixture
def forced(monkeypatch):
    return lambda path: force(monkeypatch, path)
