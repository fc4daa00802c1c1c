"""A problem as it was stated: names checked and numbered, nothing yet lowered or reordered."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from threading import Lock
from typing import Any, SupportsInt, TypeVar

from wordlace.core.errors import CheckFailed, InputError
from wordlace.cover.model import NO_OPTIONS, UNBOUNDED, FlatOptions, Model, packed

Name = TypeVar("Name")

NOTHING = ()
"""The default for a list of names."""

_MOST_NAMED = 10
_PACKING = Lock()  # Several threads may ask a problem its first question at once.


def listed(names: Iterable[Name], role: str) -> Iterable[Name]:
    """Refuse what would be misread, and put a set in an order that no hash seed changes."""
    if type(names) is list or type(names) is tuple:
        return names
    if isinstance(names, set | frozenset):
        return sorted(names, key=repr)
    if isinstance(names, str | bytes) or not hasattr(names, "__iter__"):
        raise InputError(f"{role} takes a list, not {names!r}. For just that one, use [{names!r}].")
    if isinstance(names, Mapping) and any(value is not None for value in names.values()):
        raise InputError(f"{role} takes a list, not a dict. For just its keys, use list(...).")
    return names


class Statement:
    """Uses are numbered as `model.py` describes; `names` gives each one's item or color."""

    def __init__(
        self,
        primary: list[Hashable],
        lo: list[int],
        hi: list[int],
        secondary: Iterable[Hashable] | None,
        facts: Iterable[Hashable] | None,
    ) -> None:
        optional = [] if secondary is None else list(listed(_unbounded(secondary), "secondary"))
        if not primary:  # In set packing, every option covers one hidden item that has no bounds.
            lo, hi = [0], [UNBOUNDED]
        self.names = (primary or [object()]) + optional
        self.owner = list(range(len(self.names)))
        self.lo, self.hi = lo, hi
        try:
            self.primary = dict(zip(primary, self.owner, strict=False))
            self.secondary = dict(zip(optional, self.owner[len(lo) :], strict=True))
            self.listed_facts = None if facts is None else frozenset(listed(facts, "facts"))
        except TypeError as error:
            raise InputError(f"Items and facts must be hashable, as tuples are: {error}.") from None
        if len(self.primary | self.secondary) < len(primary) + len(optional):
            [(repeated, _)] = Counter(self.names).most_common(1)
            raise InputError(f"Item {repeated!r} is listed twice.")
        self.closed = secondary is not None
        self.colors: dict[tuple[Hashable, Hashable], int] = {}
        self.labels: Any = []
        self.packed = NO_OPTIONS
        self.new_uses: list[int] = []
        self.new_ends: list[int] = []
        """The uses of the options added since the others were packed, and where each one ends."""
        self.last_holder = [-1] * len(self.owner)
        """For each item, the last option that named it. That shows an item named twice."""
        self.weights: dict[int, dict[int, int]] = {}
        """[option][item] Its weight, unless that is 1."""
        self.costs: dict[int, int] = {}
        self.facts: dict[int, tuple[Hashable, ...]] = {}
        self.exclusions: dict[tuple[Hashable, Hashable], None] = {}
        self._numbered: tuple[int, dict[Hashable, list[int]]] = (0, {})

    def __copy__(self) -> "Statement":
        """A statement that shares the names and labels, but grows apart."""
        twin = object.__new__(Statement)
        vars(twin).update((name, copy(value)) for name, value in vars(self).items())
        return twin

    def hold_weighted(self, option: int, covers: Mapping[Any, object]) -> None:
        """Give items and their weights to the option that is being added."""
        uses, weights = self.new_uses, {}
        for item, weight in covers.items():
            uses.append(use := self.primary[item])
            if type(weight) is not int:
                weight = whole_number(weight, "weight")
            if weight != 1:
                weights[use] = weight
        if weights:
            self.weights[option] = weights

    def hold_secondary(
        self, option: int, claims: Iterable[Hashable], colors: Mapping[Any, Hashable] | None
    ) -> None:
        """Give claims and colors to the option that is being added."""
        uses, last_holder = self.new_uses, self.last_holder
        if type(claims) is not list and claims is not NOTHING:
            if isinstance(claims, tuple) and not self.closed:
                _refuse_one_name(claims)
            claims = listed(claims, "claims")
        for item in claims:
            use = self.secondary.get(item) or self.secondary_use(item)
            if last_holder[use] == option:
                raise twice(item)
            last_holder[use] = option
            uses.append(use)
        if colors is None:
            return
        if type(colors) is not dict and not hasattr(colors, "items"):
            raise InputError(f"colors takes a dict from item to color, not {colors!r}.")
        for pair in colors.items():
            use = self.colors.get(pair) or self.color_use(*pair)
            if last_holder[self.owner[use]] == option:
                raise twice(pair[0])
            uses.append(use)

    def hold_packing_item(self, label: Hashable) -> None:
        """Only in set packing may an option cover nothing. Elsewhere it is likely to be a slip."""
        if self.primary:
            self.drop_unfinished()
            raise InputError(
                f"Option {label!r} covers no primary item. Use covers=[...]. To leave it free to "
                "be chosen or not, give it an item of its own with the multiplicity (0, 1)."
            )
        self.new_uses.insert(self.new_ends[-1] if self.new_ends else 0, 0)

    def drop_unfinished(self) -> None:
        """Forget the uses of an option that was refused."""
        start = self.new_ends[-1] if self.new_ends else 0
        for use in self.new_uses[start:]:
            self.last_holder[use] = -1
        self.weights.pop(len(self.labels), None)
        del self.new_uses[start:]

    @property
    def options(self) -> FlatOptions:
        """They never change. Options that are added later go into a longer copy."""
        with _PACKING:
            if self.new_ends:
                starts, uses = self.packed.starts, self.packed.uses
                ends = [len(uses) + end for end in self.new_ends] if uses else self.new_ends
                self.packed = FlatOptions(starts + packed(ends, "q"), uses + packed(self.new_uses))
                self.new_uses, self.new_ends = [], []
            return self.packed

    @property
    def numbers(self) -> Mapping[Hashable, list[int]]:
        """The options of each label."""
        if self._numbered[0] < len(self.labels):
            numbers: dict[Hashable, list[int]] = {}
            for option, label in enumerate(self.labels):
                try:
                    numbers.setdefault(label, []).append(option)
                except TypeError:
                    cause = f"The label {label!r} must be hashable, as tuples are."
                    raise InputError(cause) from None
            self._numbered = len(self.labels), numbers
        return self._numbered[1]

    def called(self, labels: Iterable[Hashable] | None, role: str) -> list[list[int]]:
        """The options of each of these labels."""
        called = []
        for label in () if labels is None else listed(labels, role):
            try:
                called.append(self.numbers[label])
            except (KeyError, TypeError):
                raise InputError(f"No option has the label {label!r}.") from None
        return called

    def exclude(self, fact: Hashable, other: Hashable) -> None:
        try:
            self.asserted((fact, other))
            if other in {fact}:
                raise InputError(
                    f"The fact {fact!r} cannot exclude itself. To allow one option with it and no "
                    "more, name it in claims=[...]. To allow none, use forbid=[...]."
                )
            if (other, fact) not in self.exclusions:
                self.exclusions[fact, other] = None
        except TypeError as error:
            raise InputError(f"Facts must be hashable, as tuples are: {error}.") from None

    def check_exclusions(self) -> None:
        """A misspelt fact would exclude nothing, and so let in wrong solutions."""
        if self.listed_facts is not None or not (self.exclusions and self.labels):
            return
        asserted = set().union(*self.facts.values())
        named = dict.fromkeys(fact for pair in self.exclusions for fact in pair)
        if unknown := [fact for fact in named if fact not in asserted]:
            raise InputError(
                f"No option asserts {some(unknown)}. Check the spelling in exclude and in "
                "facts=[...]. If some facts may go unused, list all with Problem(facts=[...])."
            )

    def weight(self, item: int, option: int) -> int:
        return self.weights.get(option, {}).get(item, 1)

    def model(self) -> Model:
        origin = range(len(self.labels))
        return Model(self.lo, self.hi, self.owner.copy(), self.options, origin, self.weights.copy())

    def asserted(self, facts: Iterable[Hashable]) -> tuple[Hashable, ...]:
        """These facts, each once. If the problem lists its facts, they must be among them."""
        facts = tuple(dict.fromkeys(listed(facts, "facts")))
        if self.listed_facts is not None:
            for fact in facts:
                if fact not in self.listed_facts:
                    raise InputError(f"{fact!r} is not among the problem's facts.")
        return facts

    def cause_of(self, error: Exception, covers: object) -> str:
        """Why an option was refused. A KeyError names an item that it covers."""
        if isinstance(error, TypeError):
            return f"names must be hashable, as tuples are: {error}."
        if not isinstance(error, KeyError):
            return str(error)
        item = error.args[0]
        if isinstance(covers, tuple) and covers in list(self.primary):
            return f"covers takes a list. For just that one item, use [{covers!r}]."
        if item in self.secondary:
            return f"item {item!r} is secondary. Name it in claims or colors, not in covers."
        return f"unknown item {item!r}."

    def secondary_use(self, item: Hashable) -> int:
        if item not in self.secondary:
            if item in self.primary:
                raise InputError(f"item {item!r} is primary, so it takes no color and no claim.")
            if self.closed:
                raise InputError(f"unknown item {item!r}.")
            self.secondary[item] = self._new_use(item, owner=len(self.owner))
        return self.secondary[item]

    def color_use(self, item: Hashable, color: Hashable) -> int:
        if (item, color) not in self.colors:
            self.colors[item, color] = self._new_use(color, owner=self.secondary_use(item))
        return self.colors[item, color]

    def _new_use(self, name: Hashable, owner: int) -> int:
        self.names.append(name)
        self.owner.append(owner)
        self.last_holder.append(-1)
        return len(self.owner) - 1


def twice(item: Hashable) -> InputError:
    return InputError(f"item {item!r} appears twice.")


def _unbounded(secondary: Iterable[Hashable]) -> Iterable[Hashable]:
    """Refuse bounds on secondary items, but for the (0, 1) that they have anyway."""
    if not isinstance(secondary, Mapping):
        return secondary
    for item, bounds in secondary.items():
        if isinstance(bounds, tuple | list) and len(bounds) == 2 and tuple(bounds) != (0, 1):
            raise InputError(
                f"Item {item!r} is secondary, so it takes no bounds. "
                f"Put {{{item!r}: {bounds!r}}} in primary, and name it in covers."
            )
    return {item: None if value in ((0, 1), [0, 1]) else value for item, value in secondary.items()}


def whole_number(number: object, role: str) -> int:
    """NumPy's integers will do, and so will a float such as 3.0."""
    if isinstance(number, SupportsInt):
        with suppress(ValueError, OverflowError, TypeError):
            if (whole := int(number)) == number:
                return whole
    raise InputError(
        f"the {role} {number!r} is not a whole number. Use smaller units, such as cents."
    )


def some(names: Sequence[Hashable]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(map(repr, names[:_MOST_NAMED])) + more


def _refuse_one_name(claims: tuple[Hashable, ...]) -> None:
    """`("up", 3)` may be two names, or one without its list. A tuple of tuples is no one name."""
    if len(claims) > 1 and not all(isinstance(name, tuple) for name in claims):
        raise InputError(
            f"claims={claims!r} is ambiguous. For one item, use [{claims!r}]. "
            f"For {len(claims)} items, use {list(claims)!r}."
        )


# The checker judges a solution against the statement. No engine and no lowering has a hand in it.


def check_solution(stated: Statement, labels: Iterable[Hashable]) -> list[int]:
    """The options with these labels, if they are a solution."""
    stated.check_exclusions()
    chosen = _options(stated, labels)
    if faults := [*_item_faults(stated, chosen), *_fact_faults(stated, chosen)]:
        raise CheckFailed("\n".join(faults))
    return chosen


def _options(stated: Statement, labels: Iterable[Hashable]) -> list[int]:
    chosen: list[int] = []
    try:
        counts = Counter(iter(labels))
    except TypeError as error:
        raise InputError(f"Labels must be hashable, as tuples are: {error}.") from None
    for label, times in counts.items():
        options = stated.numbers.get(label, ())
        if not options:
            raise CheckFailed(f"No option has the label {label!r}.")
        if times > len(options):
            raise CheckFailed(f"Option {label!r} is used {times} times.")
        if len({_content(stated, option) for option in options}) > 1:
            raise InputError(f"Cannot check {label!r}: different options have that label.")
        chosen += options[:times]
    return chosen


def _content(stated: Statement, option: int) -> Hashable:
    uses = {(use, stated.weight(use, option)) for use in stated.options.row(option)}
    return frozenset(uses), stated.facts.get(option)


def _item_faults(stated: Statement, chosen: list[int]) -> Iterator[str]:
    uses, totals = defaultdict(list), Counter[int]()
    for option in chosen:
        for use in stated.options.row(option):
            uses[stated.owner[use]].append(use)
            totals[use] += stated.weight(use, option)
    for item, (lo, hi) in enumerate(zip(stated.lo, stated.hi, strict=True)):
        if not lo <= (times := totals[item]) <= hi:
            wanted = lo if lo == hi else f"{lo} or more" if hi == UNBOUNDED else f"{lo} to {hi}"
            found = f"is covered {times} time{'' if times == 1 else 's'}"
            if any(item in own for own in stated.weights.values()):
                found = f"adds up to {times}"
            yield f"Item {stated.names[item]!r} {found}, not {wanted}."
    for name, item in stated.secondary.items():
        if item in uses[item] and len(uses[item]) > 1:
            yield f"Item {name!r} is claimed by one option and used by another."
        elif len(colors := dict.fromkeys(uses[item])) > 1:
            yield f"Item {name!r} is colored {' and '.join(repr(stated.names[c]) for c in colors)}."


def _fact_faults(stated: Statement, chosen: list[int]) -> Iterator[str]:
    asserted = {fact for option in chosen for fact in stated.facts.get(option, ())}
    for fact, other in stated.exclusions:
        if fact in asserted and other in asserted:
            yield f"The facts {fact!r} and {other!r} exclude each other."
