"""Count the solutions: each independent component apart, and perhaps with a checkpoint file."""

import hashlib
import json
import math
import os
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from decimal import Decimal
from typing import Any

from wordlace.core.errors import InputError
from wordlace.core.files import FilePath, read_bytes, write_whole
from wordlace.core.run import note
from wordlace.cover.model import UNBOUNDED, Model, components
from wordlace.cover.parts import ANY, NO_LIMIT, Part, Step
from wordlace.cover.search import START, Meter, Search, SearchOptions, State

FIRST_NODES = 100_000
"""Each component has this many nodes before any has more, as one may have no solution at all."""

Factors = Sequence[tuple[Model, int]]
"""The distinct components, and how often each occurs."""


def factors_of(model: Model) -> Factors:
    """Version 2 of the checkpoint relies on their order."""
    if len(models := components(model)) == 1:
        return [(model, 1)]
    alike: dict[object, list[Model]] = {}
    for each in models:
        options = bytes(each.options.starts), bytes(each.options.uses)
        alike.setdefault((*map(tuple, (each.lo, each.hi, each.owner)), options), []).append(each)
    return [(copies[0], len(copies)) for copies in alike.values()]


class Count:
    """One count of some factors. Their `states` may be set beforehand, to resume."""

    def __init__(self, factors: Factors, settings: SearchOptions, at_most: int | None) -> None:
        self.factors, self.settings = factors, settings
        self.at_most = UNBOUNDED if at_most is None else int(at_most)
        self.states = [START] * len(factors)
        self.after_step: Callable[[], None] = lambda: None

    def finish(self) -> int:
        with Meter(self.settings, sum(state.nodes for state in self.states)) as meter:
            meter.fraction = sum(state.fraction for state in self.states) / len(self.states)
            try:
                if len(self.factors) == 1 or self._each_has_a_solution(meter):
                    for k in filter(self._is_open, range(len(self.factors))):
                        self._search(k, meter, others=self._product(without=k))
            finally:
                meter.found = min(self._product(), self.at_most)
        return meter.found

    def _each_has_a_solution(self, meter: Meter) -> bool:
        """Let the factors take turns, of ever more nodes, while several might have none."""
        nodes, waiting = FIRST_NODES, list(range(len(self.factors)))
        if self.at_most == 0 or any(not state.parts and not state.found for state in self.states):
            return False
        while waiting:
            for k in filter(self._is_open, waiting):
                self._search(k, meter, others=0, nodes=nodes)
                if not (self.states[k].found or self.states[k].parts):
                    return False
            nodes, waiting = 4 * nodes, [k for k in waiting if not self.states[k].found]
        return True

    def _search(self, k: int, meter: Meter, others: int, nodes: int = NO_LIMIT) -> None:
        """Search a factor for so many nodes, or until the count is enough, given the others'."""
        model, times = self.factors[k]
        # Most small components take less time than it takes to send them.
        executor = self.settings.get("executor") if nodes > FIRST_NODES else None
        search = Search(model, meter, None, self.states[k], nodes, executor)
        with closing(search.results()) as results:
            while self._is_open(k):
                meter.count_to(min(others and others * search.state.found**times, self.at_most))
                if meter.found == self.at_most or next(results, None) is None:
                    return
                before, self.states[k] = self.states[k], search.state
                meter.fraction += (search.state.fraction - before.fraction) / len(self.states)
                self.after_step()

    def _is_open(self, k: int) -> bool:
        return bool(self.states[k].parts) and self.states[k].found < self.at_most

    def _product(self, without: int | None = None) -> int:
        """The solutions that the factors' solutions so far make up."""
        product = 1
        for k, (_, times) in enumerate(self.factors):
            if k != without:
                product = product and product * self.states[k].found ** times
        return product


# The checkpoint file holds the solutions counted so far, and the parts that are left.

FORMAT = "wordlace-checkpoint"
WHOLE_PROBLEM, BY_COMPONENTS = 1, 2
"""The versions. A count that was begun in one piece goes on in one piece."""
SAVE_SECONDS = 2.0


def count_with_checkpoint(
    model: Model, settings: SearchOptions, at_most: int | None, path: FilePath
) -> int:
    """Resume from the file if it exists. Save at the start, now and then, and however it ends."""
    if path == "-":
        raise InputError("A checkpoint must be a file, not standard input.")
    problem = fingerprint(model)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists can raise.)
        factors, states = read_checkpoint(path, problem, model)
    else:
        factors = factors_of(model)
        states = [START] * len(factors)
    count, saved = Count(factors, settings, at_most), -math.inf
    version = WHOLE_PROBLEM if [times for _, times in factors] == [1] else BY_COMPONENTS

    def save() -> None:
        nonlocal saved
        saved = time.perf_counter()
        write_checkpoint(path, problem, version, count.states)

    def save_if_due() -> None:
        """A refusal may pass, as when Windows lets a backup program hold the file."""
        if time.perf_counter() - saved >= SAVE_SECONDS:
            try:
                save()
            except InputError as error:
                note(f"{error} The count goes on, and will try again.")

    count.states, count.after_step = states, save_if_due
    save()
    try:
        return count.finish()
    finally:
        save()


def fingerprint(model: Model) -> str:
    """Parts name items and options by number, so their order belongs to the problem."""
    return _digest([model.lo, model.hi, model.owner, list(model.options)])


def write_checkpoint(path: FilePath, problem: str, version: int, states: Sequence[State]) -> None:
    # Counts are text, as JSON readers round long numbers, or refuse them.
    each = [{"count": str(Decimal(s.found)), "nodes": s.nodes, "parts": s.parts} for s in states]
    document: dict[str, object] = {"format": FORMAT, "version": version, "fingerprint": problem}
    document |= each[0] if version == WHOLE_PROBLEM else {"components": each}
    write_whole(path, json.dumps(document | {"checksum": _digest(document)}).encode() + b"\n")


def read_checkpoint(path: FilePath, problem: str, model: Model) -> tuple[Factors, list[State]]:
    def refused(cause: str, way_out: str = "Name another file, or remove this one.") -> InputError:
        return InputError(f"{os.fspath(path)}: {cause}. {way_out}")

    data = read_bytes(path)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise refused("this is a damaged checkpoint, or none at all") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise refused("this is not a wordlace checkpoint", "Name another file.")
    version = document.get("version")
    if isinstance(version, int) and version > BY_COMPONENTS:
        raise refused(f"this checkpoint has the newer version {version}", "Upgrade wordlace.")
    if document.pop("checksum", None) != _digest(document):
        raise refused("this checkpoint is damaged")
    if document.get("fingerprint") != problem:
        raise refused("this checkpoint belongs to a different problem")
    try:
        if version != BY_COMPONENTS:
            return [(model, 1)], [_state(document, model)]
        factors = factors_of(model)
        pairs = zip(document["components"], factors, strict=True)
        return factors, [_state(saved, component) for saved, (component, _) in pairs]
    except (ValueError, TypeError, KeyError, AttributeError):
        raise refused("this checkpoint is damaged") from None


def _state(document: dict[str, Any], model: Model) -> State:
    count, nodes = document["count"], document["nodes"]
    parts = tuple(tuple(Step(*step) for step in part) for part in document["parts"])
    sound = count.isdecimal() and type(nodes) is int and 0 <= nodes < NO_LIMIT
    if not (sound and all(_fits(part, model) for part in parts)):
        raise ValueError
    return State(int(Decimal(count)), nodes, parts)


def _fits(part: Part, model: Model) -> bool:
    """The kernels check no bounds, so nothing out of range may reach them."""
    return len(part) <= model.max_depth and all(
        all(type(number) is int for number in step)
        and ANY <= step.item < len(model.lo)
        and 0 <= step.start < step.stop <= step.width <= len(model.options)
        for step in part
    )


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
