"""What a fractal puzzle is to hold, and the proofs that it cannot."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations

from onceword.core.errors import Impossible
from onceword.core.letters import Letters
from onceword.core.request import Word


@dataclass(frozen=True, kw_only=True)
class FractalRequest:
    """`levels` is where each word is first to stand; the keys of `weights` are the alphabet."""

    levels: Mapping[Word, int]
    weights: Mapping[str, float]
    blocked: tuple[Letters, ...]
    size: int
    block: int
    seed: int
    title: str
    hide_rules: bool

    def host_of(self, word: Word) -> Word:
        """The longest word of the same level that spells this one, which may be itself."""
        peers = (other for other, level in self.levels.items() if level == self.levels[word])
        return max((other for other in peers if other.spells(word)), key=lambda w: len(w.letters))

    def refuse_if_impossible(self) -> None:
        for word, level in self.levels.items():
            if len(word.letters) > (side := self.size * self.block ** (level - 1)):
                raise Impossible(
                    f"{word.text} has {len(word.letters)} letters, and level {level} is only"
                    f" {side}×{side}. Give it a later level, or use a larger --size",
                    conflict=(word.text,),
                )
        for (outer, early), (inner, late) in permutations(self.levels.items(), 2):
            if early < late and outer.spells(inner):
                raise Impossible(
                    f"{inner.text} stands inside {outer.text}, so it would appear on level {early},"
                    f" before level {late}. Give it an earlier level, or leave one of them out",
                    conflict=(inner.text, outer.text),
                )
