"""The solutions of a puzzle that is modelled as exact cover."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Unpack

from wordlace.core.errors import Impossible
from wordlace.core.files import FilePath
from wordlace.core.messages import Message, MessagePart
from wordlace.core.run import Run, tick
from wordlace.cover import ModelSize, Problem, SearchOptions
from wordlace.cover.search import check_settings, reached
from wordlace.puzzles.puzzle import Puzzle


class Plan(NamedTuple):
    """How a puzzle is put to the engine."""

    model: Callable[[], Problem]
    obstacle: Callable[[], tuple[MessagePart, ...]] = lambda: ()
    """Why there is no solution, if that is plain without a search."""
    otherwise: str = "There is no solution."
    """Why there is none, when that took a search."""
    find_one: Callable[[SearchOptions], list[Any]] | None = None
    """A better way to one solution than the model's. It raises `Impossible` if there is none."""
    size: Callable[[], ModelSize] | None = None
    """A quicker way to the model's size than to build it."""
    counted: Callable[[], Problem] | None = None
    """The model to count, where some of its solutions are never shown."""
    reduced: Callable[[], Problem] | None = None
    """A smaller model with the same solutions. Checkpoints and labels refer to the whole one."""


class Solutions:
    """A lazy view: iterate over it for each solved `Puzzle`, or count without building any.

    The methods are those of `wordlace.cover.Problem` and take the same search options, such as
    `threads` and `max_nodes`. A limit raises `GaveUp`.
    """

    def __init__(
        self, plan: Plan, draw: Callable[[list[Any], int | None], Puzzle], defaults: SearchOptions
    ) -> None:
        self._plan, self._draw, self._defaults = plan, draw, defaults
        self._run = Run()
        self._built: Problem | None = None
        self._reduced: Problem | None = None

    @property
    def obstacle(self) -> str | None:
        """Why there is no solution, where that is plain or `solve` has found the cause."""
        return Message(self._plan.obstacle()).text or None

    @property
    def size(self) -> ModelSize:
        """The model's numbers of items, options and exclusions."""
        with self._running(self._defaults):
            return self._plan.size() if self._plan.size else self._problem().size

    def solve(self, **search: Unpack[SearchOptions]) -> Puzzle | None:
        """One solution, or None when there is none. This is the quickest way to one."""
        with self._running(search := self._options(search)):
            tick()  # Before a large model is built for nothing.
            if search.get("max_nodes") == 0:
                raise reached("0 nodes")
            labels = self._one(search)
        return None if labels is None else self._draw(labels, search.get("seed"))

    def solutions(
        self, at_most: int | None = None, **search: Unpack[SearchOptions]
    ) -> Iterator[Puzzle]:
        """Each solution, found as it is asked for."""
        with self._running(search := self._options(search)):
            found = self._searched(search).solutions(at_most, **search)
        return (self._draw(labels, search.get("seed")) for labels in found)

    def count(
        self,
        at_most: int | None = None,
        *,
        checkpoint: FilePath | None = None,
        **search: Unpack[SearchOptions],
    ) -> int:
        """The exact number of solutions, or `at_most` as soon as there are that many."""
        with self._running(search := self._options(search)):
            if self._plan.counted:
                problem = self._plan.counted()
            else:
                problem = self._searched(search) if checkpoint is None else self._problem()
            return problem.count(at_most, checkpoint=checkpoint, **search)

    def is_unique(self, **search: Unpack[SearchOptions]) -> bool:
        """Whether there is exactly one solution."""
        return self.count(at_most=2, **search) == 1

    def __iter__(self) -> Iterator[Puzzle]:
        return self.solutions()

    def __bool__(self) -> bool:
        return self.solve() is not None

    def __repr__(self) -> str:
        if self.obstacle:
            return f"<Solutions: none. {self.obstacle}>"
        return "<Solutions: call solve() or count(), or iterate>"

    def _options(self, search: SearchOptions) -> SearchOptions:
        """One call's options, with the defaults."""
        check_settings(search, at_most=None)
        search = self._defaults | search
        if (seed := search.get("seed")) is not None:
            search["seed"] = int(seed)  # Not NumPy's.
        return search

    def _running(self, search: SearchOptions) -> Run:
        """A run whose time limit covers building the model too."""
        if (timeout := search.get("timeout")) is None:
            return self._run
        with self._run:
            return Run(timeout)

    def _one(self, search: SearchOptions) -> list[Any] | None:
        if _is_steered(search) or not self._plan.find_one:
            return self._searched(search).solve(**search)
        try:
            return self._plan.find_one(search)
        except Impossible as none:
            cause = none.messages[0].parts
            self._plan = self._plan._replace(obstacle=lambda: cause)
            return None

    def _searched(self, search: SearchOptions) -> Problem:
        if not self._plan.reduced or _is_steered(search):
            return self._problem()
        self._reduced = self._reduced or self._plan.reduced()
        return self._reduced

    def _problem(self) -> Problem:
        """The whole model. It can be large, so it waits until needed and keeps to the timeout."""
        self._built = self._built or self._plan.model()
        return self._built


def _is_steered(search: SearchOptions) -> bool:
    return search.get("assume") is not None or search.get("forbid") is not None


def why_none(solutions: Solutions) -> tuple[MessagePart, ...]:
    """The reason to give once a search has found nothing."""
    return solutions._plan.obstacle() or (solutions._plan.otherwise,)
