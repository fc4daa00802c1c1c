"""Say why there is no solution: find rules that cannot hold together, and none to spare.

A rule is an item, an exclusion, an assumed option or a forbidden label. To test some rules, the
others are struck from the problem, and what is left is solved. Junker's QuickXplain halves its way
from a set that cannot hold to a minimal one.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from wordlace.cover.model import FlatOptions, Model, arrange, lower_exclusions, restrict
from wordlace.cover.search import Meter
from wordlace.cover.solving.portfolio import Probe, one_solution
from wordlace.cover.solving.shortage import Shortage, shortage
from wordlace.cover.statement import Statement, some
from wordlace.cover.weights import lower_light_weights


@dataclass(frozen=True, eq=False)
class Conflict(Set[Any]):
    """Rules that cannot hold together. It is the set of them all, and prints as a sentence."""

    items: list[Any]
    exclusions: list[tuple[Any, Any]]
    assumed: list[Any]
    forbidden: list[Any]
    _reason: str = field(repr=False)

    def __iter__(self) -> Iterator[Any]:
        return chain(self.items, self.exclusions, self.assumed, self.forbidden)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, member: object) -> bool:
        return member in iter(self)

    def __str__(self) -> str:
        return self._reason

    @classmethod
    def _from_iterable(cls, members: Iterable[Any]) -> frozenset[Any]:
        return frozenset(members)


class Rule(NamedTuple):
    kind: int
    """Which field of a `Conflict` it belongs to."""
    number: int
    """Of the item, the exclusion or the option. A forbidden label goes by its first option."""


class Rules:
    def __init__(
        self, stated: Statement, assumed: Collection[int] = (), forbidden: Collection[int] = ()
    ) -> None:
        self.stated, self.model = stated, stated.model()
        self.exclusions, self.assumed = list(stated.exclusions), sorted(assumed)
        namesakes = defaultdict(list)
        for option in sorted(forbidden):
            namesakes[stated.labels[option]].append(option)
        self.forbidden = {options[0]: options for options in namesakes.values()}
        self.users, self.weighted = self.model.users(), self.model.weighted

    def minimal_conflict(self, meter: Meter) -> Conflict:
        """The problem must have no solution. Small conflicts are looked for first."""
        owner, options = self.model.owner, self.model.options
        suspects = {owner[use] for option in self.assumed for use in options[option]}
        if self._can_hold(self._rules(suspects), meter):
            every = [item for item, own in enumerate(owner) if own == item]
            if short := self._shortage(self._rules(every)):
                suspects.update(short.takers, short.givers)
            if not short or self._can_hold(self._rules(suspects), meter):
                suspects.update(every)
        return self._conflict(sorted(self._needed([], self._rules(suspects), meter)))

    def by_counting(self) -> str | None:
        """A reason that takes no search, though it may name more items than it must."""
        short = None if self.weighted else shortage(self.model)
        return None if short is None else self._in_words(short)

    def _rules(self, items: Iterable[int]) -> list[Rule]:
        """These items, and every other kind of rule. Later rules are the first to be let go."""
        numbers = sorted(items), range(len(self.exclusions)), self.assumed, self.forbidden
        return [Rule(kind, number) for kind, own in enumerate(numbers) for number in own]

    def _needed(self, kept: list[Rule], suspects: list[Rule], meter: Meter) -> list[Rule]:
        """`kept` can hold, but not with all the suspects. Which of them does that take?"""
        if len(suspects) == 1:
            return suspects
        early, late = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        if not self._can_hold(kept + early, meter):
            return self._needed(kept, early, meter)
        late = self._needed(kept + early, late, meter)
        if not self._can_hold(kept + late, meter):
            return late
        return late + self._needed(kept + late, early, meter)

    def _can_hold(self, rules: Iterable[Rule], meter: Meter) -> bool:
        return one_solution(Probe(arrange(self._model_of(rules), seed=None)), meter) is not None

    def _shortage(self, rules: list[Rule]) -> Shortage | None:
        """Hall's condition counts options, so it says nothing of weighted items."""
        plain = [rule for rule in rules if rule.kind or rule.number not in self.weighted]
        return shortage(self._model_of(plain))

    def _model_of(self, rules: Iterable[Rule]) -> Model:
        """The problem with these rules alone. An option that no rule calls for is left out."""
        items, exclusions, assumed, forbidden = map(set, _by_kind(rules))
        lo, hi, owner, options, _, weights = self.model
        lo = [bound if item in items else 0 for item, bound in enumerate(lo)]
        weighted = self.weighted & items
        needed = (self.users[item] for item, bound in enumerate(lo) if bound or item in weighted)
        places, facts = sorted(assumed.union(*needed)), self.stated.facts
        rows = [[use for use in options[k] if owner[use] in items] for k in places]
        weights = {
            place: {item: weight for item, weight in weights[k].items() if item in items}
            for place, k in enumerate(places)
            if not weighted.isdisjoint(weights.get(k, ()))
        }
        model = Model(lo, hi, owner, FlatOptions.of(rows), places, weights)
        model = lower_exclusions(
            lower_light_weights(model, self.stated.names),
            {place: facts[k] for place, k in enumerate(places) if k in facts},
            [self.exclusions[k] for k in sorted(exclusions)],
        )
        return restrict(model, assumed, {k for first in forbidden for k in self.forbidden[first]})

    def _conflict(self, rules: list[Rule]) -> Conflict:
        labels = self.stated.labels
        names: list[Sequence[Any]] = [self.stated.names, self.exclusions, labels, labels]
        members = [[names[kind][k] for k in own] for kind, own in enumerate(_by_kind(rules))]
        items, exclusions, assumed, forbidden = members
        short = self._shortage(rules) if len(items) == len(rules) else None
        if short and len(short.takers) + len(short.givers) == len(items):
            return Conflict(items, [], [], [], self._in_words(short))
        roles = (
            _plural("the item", items),
            _plural("the exclusion", exclusions),
            "assuming",
            "forbidding",
        )
        told = [f"{role} {some(own)}" for role, own in zip(roles, members, strict=True) if own]
        opener = "These cannot hold together" if len(rules) > 1 else "This cannot hold"
        return Conflict(items, exclusions, assumed, forbidden, f"{opener}: {'; '.join(told)}.")

    def _in_words(self, short: Shortage) -> str:
        takers, givers = (
            [self.stated.names[k] for k in own] for own in (short.takers, short.givers)
        )
        subject = f"{_plural('The item', takers)} {some(takers)}"
        if not givers and not short.room:
            return f"{subject} is in no option."
        amount = f"{short.need} {short.unit}{'s' if short.need > 1 else ''}"
        needs = f"{subject} {'needs' if len(takers) == 1 else 'need'} {amount}"
        if not givers:
            return f"{needs}, but is in only {short.room}."
        return f"{needs}, but there is room for {short.room} in {some(givers)}."


def _by_kind(rules: Iterable[Rule]) -> list[list[int]]:
    numbers: list[list[int]] = [[], [], [], []]
    for kind, number in rules:
        numbers[kind].append(number)
    return numbers


def _plural(noun: str, names: Sequence[Hashable]) -> str:
    return f"{noun}s" if len(names) > 1 else noun
