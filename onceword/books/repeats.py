"""How often a book's words repeat, and how many puzzles its lists are good for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from onceword.books.plan import Plan
from onceword.books.topics import Topic
from onceword.core.captions import counted
from onceword.core.puzzle import PlacedWord


@dataclass(frozen=True, kw_only=True)
class Repeats:
    """Of a book's different `words`, some are `repeated`: the `commonest`, in `most` puzzles."""

    words: int
    repeated: int
    commonest: str
    most: int
    supply: int
    """The puzzles that the lists can give before a list, or a word of a pool, is used again."""
    has_pools: bool

    def __str__(self) -> str:
        said = f"None of the {self.words:,} words repeats."
        if self.repeated:
            verb = "repeat" if self.repeated > 1 else "repeats"
            said = f"{self.repeated:,} of {self.words:,} words {verb}, up to {self.most:,} times"
            said += f" ({self.commonest!r})."
        without = "repeats" if self.has_pools else "repeats of a list"
        return f"{said} The lists can supply {counted(self.supply, 'puzzle')} without {without}."


class WordCount:
    """Takes in a book's puzzles one by one."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._texts: Counter[tuple[Topic, str]] = Counter()

    def add(self, topic: Topic, words: Iterable[PlacedWord]) -> None:
        if topic.use != "numbers" and topic.level <= 1:
            self._texts.update((topic, word.text) for word in words if not word.secret)

    def repeats(self) -> Repeats | None:
        """None where there is one puzzle, or where a class is meant to have the same words."""
        uses, shown, drawn = Counter[str](), dict[str, str](), Counter[Topic]()
        for (topic, text), times in self._texts.items():
            uses[topic.plain(text)] += times
            shown.setdefault(topic.plain(text), text)
            drawn[topic] += times
        has_pools = not all(topic.is_for_one_puzzle for topic in drawn)
        is_for_a_class = self._plan.spec.worksheets and not has_pools
        if is_for_a_class or sum(topic.puzzles for topic in drawn) < 2:
            return None
        ((commonest, most),) = uses.most_common(1) or [("", 0)]
        return Repeats(
            words=len(uses),
            repeated=sum(times > 1 for times in uses.values()),
            commonest=shown.get(commonest, ""),
            most=most,
            supply=self._supply(drawn),
            has_pools=has_pools,
        )

    def _supply(self, drawn: Counter[Topic]) -> int:
        """A word that several pools hold counts for the first."""
        lists = {(t.name, t.words.entries) for t in drawn if t.is_for_one_puzzle}
        supply, seen = len(lists) + self._plan.spare_lists, set[str]()
        for topic in (topic for topic in drawn if not topic.is_for_one_puzzle):
            seen = seen or set(map(topic.plain, self._plan.series.texts))
            fresh = {topic.plain(word.text) for word in topic.resolver.likely_words()} - seen
            supply += len(fresh) * topic.puzzles // drawn[topic]
            seen |= fresh
        return supply
