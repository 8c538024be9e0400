"""From settings to an order: every name is resolved here, and a pool is dealt from."""

import secrets
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from onceword.catalog.languages import language_for
from onceword.catalog.presets import Preset, load_preset
from onceword.catalog.shapes import load_outline
from onceword.catalog.themes import load_theme, theme_names
from onceword.constraints import (
    bounds_for,
    fill_for,
    letters_of,
    pinned,
    refuse_contradictions,
)
from onceword.core.errors import Impossible, InputError
from onceword.core.geometry import Shape
from onceword.core.language import Language
from onceword.core.letters import Letters
from onceword.core.limits import MOST_WORDS, check_count, check_size
from onceword.core.options import is_smallest, parse_size
from onceword.core.order import Draw, Order
from onceword.core.outline import Outline
from onceword.core.puzzle import Entry, WordList
from onceword.core.request import Quota, Request, Word
from onceword.core.rules import Rules, mirrored
from onceword.gen.draw import deal, usable_words
from onceword.gen.sizing import COMFORTABLE, COVER_PER_LETTER, first_shape
from onceword.spec.settings import Settings, rules_from
from onceword.words import Speller, blocked_words, flagged_entries

DEFAULT_PRESET = "medium"
_OVERFULL = 2.5  # Letters a cell that --fit draws from a theme: more than can ever fit.


def new_seed() -> int:
    return secrets.randbelow(1_000_000_000)


def theme_list(name: str) -> WordList:
    theme = load_theme(name)
    return WordList(tuple(map(Entry, theme.words)), theme.title)


def order_for(settings: Settings, own: WordList) -> Order:
    """The order for one puzzle, from the user's own list, a theme, or both."""
    seed = settings["seed"] if "seed" in settings else new_seed()
    rng = Random(f"draw {seed}")
    theme = settings.get("theme")
    if theme is None and not own.entries:
        theme = rng.choice(theme_names())
    if theme is not None:
        recipe = Recipe(settings, own, theme_list(theme))
    elif "count" in settings:
        recipe = Recipe(settings, WordList(()), own, pool_is_own=True)
    else:
        recipe = Recipe(settings, own, WordList(()))
    return recipe.order(seed, rng.sample(recipe.pool, len(recipe.pool)))


class Recipe:
    """All that puzzles from one list have in common. `whole` is placed; `pool` is drawn from."""

    def __init__(
        self, settings: Settings, whole: WordList, pool: WordList, *, pool_is_own: bool = False
    ) -> None:
        self._outline, settings = _outline_and_settings(settings)
        self._settings = settings
        self._pool_is_own = pool_is_own
        self.title = settings.get("title", whole.title or pool.title or "")
        self.notes = [*whole.notes, *pool.notes]
        texts = [entry.text for entry in whole.entries + pool.entries]
        language = language_for(texts, settings.get("language"))
        self._speller = Speller(language, settings.get("keep_accents", False))

        listed, on_offer = self._words(whole.entries), self._words(pool.entries)
        self._fixed = pinned(self._with_secrets(listed), on_offer, settings, self._speller)
        self.pool = _without(on_offer, self._fixed)
        from_theme = bool(pool.entries) and not pool_is_own
        self._preset, rules = _preset_and_rules(settings, language, from_theme)
        self._by_preset = bool(
            self._preset and self.pool and not listed and "count" not in settings
        )
        self._smallest = is_smallest(settings.get("size"))
        sized = "size" in settings or (self._by_preset and not self._outline)
        self._grows = self._smallest or not sized
        self._request = self._request_without_words(rules)

    def order(self, seed: int, deck: Iterable[Word] = (), fresh: Container[Letters] = ()) -> Order:
        """One puzzle's order. `deck` is the pool in the order in which to draw from it."""
        settings, notes = self._settings, list(self.notes)
        draw = self._deal(deck, fresh, Random(f"count {seed}"), notes) if self.pool else None
        words = (*(draw.drawn if draw else ()), *self._fixed)
        check_count(len(words), MOST_WORDS, "words")
        fill = fill_for(words, settings, self._speller)
        request = replace(self._request, words=words, fill=fill, seed=seed)
        if self._grows:
            least_side = self._preset.size if self._preset else None
            request = replace(request, shape=first_shape(request, least_side, self._outline))
        return Order(
            request=request,
            grows=self._grows,
            outline=self._outline,
            draw=draw,
            fit=settings.get("fit", False),
            smallest=self._smallest,
            hardest=settings.get("hardest", 1),
            message=settings.get("message"),
            time_limit=settings.get("time_limit"),
            title=self.title,
            language=self._speller.language.code,
            keep_accents=self._speller.keep_accents,
            blocklist=not settings.get("no_blocklist"),
            notes=tuple(notes),
        )

    def _with_secrets(self, listed: list[Word]) -> list[Word]:
        entries = flagged_entries(self._settings, "secret")
        secret = [replace(word, secret=True) for word in self._words(entries)]
        shown = _without(listed, secret)
        self.notes += [
            f"{word.text!r} is also a secret word, so it is placed but not listed"
            for word in _without(listed, shown)
        ]
        return shown + secret

    def _request_without_words(self, rules: Rules) -> Request:
        settings, preset = self._settings, self._preset
        refuse_contradictions(settings, rules)
        size = 1 if self._grows else settings.get("size", preset and preset.size)
        rows, cols = parse_size(size)
        check_size(rows, cols, rules)
        absent = self._words(flagged_entries(settings, "absent"))
        check_count(len(absent), MOST_WORDS, "absent words")
        check_count(max(len(self._fixed), settings.get("count", 0)), MOST_WORDS, "words")
        blocked, notes = blocked_words(settings, self._speller)
        self.notes += notes
        return Request(
            words=(),
            shape=self._outline.shape(rows, cols) if self._outline else Shape(rows, cols),
            rules=rules,
            fill=(),
            absent=tuple(absent),
            blocked=blocked,
            bounds=tuple(
                bounds_for(settings, preset.min_crossings if preset else 0, self._by_preset)
            ),
            message=letters_of(settings, "message", self._speller),
            decoys=settings.get("fill") == "decoy",
            reuse_cells=settings.get("reuse_cells", False),
        )

    def _deal(
        self, deck: Iterable[Word], fresh: Container[Letters], rng: Random, notes: list[str]
    ) -> Draw:
        listed = sum(not word.secret for word in self._fixed)
        count = self._settings.get("count")
        if self._preset and not count and (self._grows or not self._request.message):
            count = rng.choice(self._preset.word_count)
        room = self._letters_wanted() - sum(len(word.letters) for word in self._fixed)
        fewest = 0 if "count" in self._settings else self._words_for_quotas()

        def enough(words: int, letters: int) -> bool:
            if len(self._fixed) + words < fewest:
                return False
            return listed + words >= (count or 1) and bool(count or letters >= room)

        unusable: list[str] = []
        usable = usable_words(self._request, _by_length(deck, self._preset), unusable, self._grows)
        draw = deal(usable, self._fixed, enough, fresh)
        if (found := listed + len(draw.drawn)) < (count or 1):
            shortage = f"{count or 1} words were asked for, and only {found} can be used"
            raise (Impossible if unusable else InputError)("\n".join([shortage, *unusable[:20]]))
        if self._pool_is_own:
            notes += [f"left out of the draw: {reason}" for reason in unusable]
        if count:
            return draw
        if self._request.message:
            return replace(draw, keeps_count=False)
        # The user set no count, so a failure with just this many words proves nothing.
        return replace(draw, whole_pool=not draw.spares)

    def _words_for_quotas(self) -> int:
        quotas = (each.least for each in self._request.demands if isinstance(each, Quota))
        return max(quotas, default=0)

    def _letters_wanted(self) -> float:
        """How much to draw when no count is set."""
        request = self._request
        if request.cover:
            return request.cover.least / COVER_PER_LETTER
        share = _OVERFULL if self._settings.get("fit") else COMFORTABLE
        return share * len(request.shape.cells) - 2

    def _words(self, entries: Sequence[Entry]) -> list[Word]:
        words, notes = self._speller.words(entries)
        self.notes += notes
        return words


def _outline_and_settings(settings: Settings) -> tuple[Outline | None, Settings]:
    """The outline asked for, and the settings with a text mask's own size if they give none."""
    if "shape" not in settings:
        return None, settings
    outline = load_outline(settings["shape"], settings.get("encoding", "utf-8"))
    own_size = {"size": (outline.height, outline.width)} if outline.has_own_size else {}
    return outline, {**own_size, **settings}


def _preset_and_rules(
    settings: Settings, language: Language, from_theme: bool
) -> tuple[Preset | None, Rules]:
    """A theme implies a preset, which gives only its rules when a size or a count is asked for."""
    name = settings.get("preset", DEFAULT_PRESET if from_theme else None)
    if name is None:
        return None, rules_from(settings, language)
    preset = load_preset(name)
    inherited = preset.rules
    if language.right_to_left:
        inherited = replace(inherited, directions=mirrored(inherited.directions))
    sized = "size" in settings and not is_smallest(settings["size"])
    rules_only = "preset" not in settings and ("count" in settings or sized)
    return None if rules_only else preset, rules_from(settings, language, inherited)


def _without(words: list[Word], others: list[Word]) -> list[Word]:
    taken = {word.letters for word in others}
    return [word for word in words if word.letters not in taken]


def _by_length(deck: Iterable[Word], preset: Preset | None) -> Iterator[Word]:
    """The words of the preset's lengths, and only then the others."""
    others = []
    for word in deck:
        if not preset or len(word.letters) in preset.word_length:
            yield word
        else:
            others.append(word)
    yield from others
