"""From a spec to an order: every name is resolved here, and a pool is drawn from."""

import secrets
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain
from math import ceil, inf, isqrt
from random import Random
from string import digits

from onceword.catalog.choosing import choose_speller
from onceword.catalog.former_shapes import former_outline
from onceword.catalog.presets import Preset, load_preset
from onceword.catalog.shapes import load_outline
from onceword.catalog.themes import load_theme, theme_names
from onceword.core.errors import Impossible, InputError, Note
from onceword.core.geometry import Shape
from onceword.core.language import Language
from onceword.core.letters import Letters
from onceword.core.limits import MOST_LETTERS, MOST_TRIES, MOST_WORDS, check_count, check_size
from onceword.core.puzzle import Entry, WordList
from onceword.core.request import Bounds, Crossings, Draw, Order, Quota, Request, Word
from onceword.core.rules import Rules, mirrored
from onceword.gen.draw import deal, usable_words
from onceword.gen.sizing import (
    COMFORTABLE,
    cover_per_letter,
    first_shape,
    is_likely_to_hold,
    square,
    with_room_for_camouflage,
)
from onceword.spec.contradictions import refuse_contradictions, refuse_rival_sources
from onceword.spec.puzzle import GridSpec, SingleSpec
from onceword.wordlists import numbers, passages
from onceword.wordlists.given import blocked_words, builtin_avoided, flagged_entries

NO_WORDS = WordList(())

_PRESET_FOR_THEMES = "medium"
_OVERFULL = 2.5  # Letters a cell that --fit draws from a theme: more than can ever fit.
_WELL_FILLED = 0.72  # Letters a cell, which keeps a list of 24 words within 16×16.
_POOL_SHARE_TO_COVER = 0.65  # Of a pool's letters. The rest leave --no-fill a choice of words.
_FAR_TOO_MANY = MOST_WORDS * MOST_LETTERS  # Keeps a huge bound within the solver's integers.


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(1_000_000_000) if seed is None else seed


def order_for(spec: SingleSpec, own: WordList) -> Order:
    """The order for one puzzle, from the user's own list, a theme, or both."""
    resolver, seed, deck = resolved(spec, own)
    return resolver.order(seed, deck)


def resolved(spec: SingleSpec, own: WordList) -> tuple["Resolver", int, list[Word]]:
    """One puzzle's resolver, with its seed and its shuffled pool."""
    seed = seed_or_new(spec.seed)
    rng = Random(f"draw {seed}")
    refuse_rival_sources(spec, "theme" if spec.theme else "")
    own = passages.named_in(spec.passage, spec, own) if spec.passage else own
    if spec.numbers:
        pool = numbers.number_pool(spec.numbers, spec, seed)
        resolver = Resolver(spec, own, pool, up_to=numbers.USUAL_COUNT)
    elif spec.passage and not own.entries:
        pool = passages.to_choose_from(spec.passage, spec)
        resolver = Resolver(spec, own, pool, up_to=passages.USUAL_COUNT)
    elif spec.theme or not own.entries:
        theme = load_theme(spec.theme or rng.choice(theme_names()))
        resolver = Resolver(spec, own, theme.as_list, is_theme=True)
    else:
        resolver = Resolver(spec, NO_WORDS, own) if spec.count else Resolver(spec, own, NO_WORDS)
    return resolver, seed, rng.sample(resolver.pool, len(resolver.pool))


class Resolver:
    """All that the puzzles of one spec and one list have in common.

    `whole` is placed and `pool` is drawn from. `fixed` is the words that every puzzle holds, and
    `request` has no words yet. `default_size` serves where the spec states none. `up_to` is
    the count where none is stated, as far as the pool and the grid allow.
    """

    def __init__(
        self,
        spec: GridSpec,
        whole: WordList,
        pool: WordList,
        *,
        is_theme: bool = False,
        file_language: Language | None = None,
        default_size: tuple[int, int] | None = None,
        up_to: int | None = None,
    ) -> None:
        self.outline = load_outline(spec.shape, spec.encoding) if spec.shape else None
        is_size_stated = bool(spec.size or (self.outline and self.outline.has_own_size))
        self._stated_size = spec.size if isinstance(spec.size, tuple) else None
        if default_size and self.outline and self.outline.sketch:
            default_size = (max(*default_size, self.outline.least_side),) * 2
        spec = replace(spec, size=spec.size or default_size)
        if self.outline and self.outline.has_own_size and not spec.size:
            spec = replace(spec, size=(self.outline.height, self.outline.width))
        self._spec, self._up_to = spec, up_to
        self._is_users_pool = not (is_theme or up_to)
        self._title = (whole.title or pool.title or "") if spec.title is None else spec.title
        texts = [each.text for each in whole.entries + pool.entries]
        self.speller, choices = choose_speller(
            texts, spec.language, spec.keep_accents, file_language
        )
        self.notes = [*whole.notes, *pool.notes, *choices, *self._on_a_small_shape()]
        listed, on_offer = self._words(whole.entries), self._words(pool.entries)
        self.fixed = self._pinned(self._with_secrets(listed), on_offer)
        self.pool = _without(on_offer, self.fixed)
        self._preset, rules = _preset_and_rules(spec, self.speller.language, is_theme)
        self._by_preset = bool(self._preset and self.pool and not listed and not spec.count)
        size = spec.size
        if self._preset and self._by_preset and not (size or self.outline):
            size = (self._side_for(self._preset),) * 2
        self._has_first_size = isinstance(size, tuple)
        self.request = self._request(rules, *(size if isinstance(size, tuple) else (1, 1)))
        # Camouflage may need more room than a preset's grid has.
        outgrows_preset = self.request.camouflage > 1 and not (spec.size or self.request.cover)
        self.grows = outgrows_preset or not self._has_first_size
        is_settled = is_size_stated or (self.grows and self.request.cover)
        self.is_size_open = not (is_settled or (spec.fit and self.pool))
        """Whether Onceword may choose another size, to suit a section or a page."""
        self._area_share = self._thinning = 1.0

    def scaled(self, side: int, natural: Shape, thinning: float) -> "Resolver":
        """One that draws for a grid of this side, in place of the `natural` one.

        A `thinning` below 1 draws fewer words, or shorter ones if the user stated their count.
        """
        other, shape = copy(self), square(side, self.outline)
        other.request = replace(self.request, shape=shape)
        other._has_first_size, other.grows = True, False
        other._area_share = min(1, len(shape.cells) / len(natural.cells))
        other._thinning = thinning
        return other

    def likely_words(self) -> list[Word]:
        """Those of the pool that a draw takes before it would rather repeat one."""
        shape, lengths = self.request.shape, self._preset.word_length if self._preset else None
        longest = inf if self.grows or self.request.rules.wrap else max(shape.rows, shape.cols)
        usable = [word for word in self.pool if len(word.letters) <= longest]
        return [word for word in usable if len(word.letters) in (lengths or ())] or usable

    def placing(self, words: Iterable[Word]) -> "Resolver":
        """One that draws nothing, and has these words in place of a draw."""
        other = copy(self)
        other.pool, other.fixed = [], [*_without(list(words), self.fixed), *self.fixed]
        return other

    def order(self, seed: int, deck: Iterable[Word] = (), fresh: Container[Letters] = ()) -> Order:
        """One puzzle's order. `deck` is the pool in the order in which to draw from it."""
        spec, notes = self._spec, list(self.notes)
        draw = self._draw(deck, fresh, Random(f"count {seed}"), notes) if self.pool else None
        words = (*(draw.drawn if draw else ()), *self.fixed)
        check_count(len(words), MOST_WORDS, "words")
        request = replace(self.request, words=words, fill=self._fill(words), seed=seed)
        request = replace(request, bounds=(*request.bounds, *self._preset_quotas(request)))
        if not self._has_first_size:
            least_side = self._preset.size if self._preset else None
            shape = first_shape(request, least_side, self.outline, self._density)
            request = replace(request, shape=shape)
        if self.grows:
            request = replace(request, shape=with_room_for_camouflage(request, self.outline))
        order = Order(
            request=request,
            grows=self.grows,
            outline=self.outline,
            draw=draw,
            fit=spec.fit,
            smallest=spec.size == "smallest",
            hardest=spec.hardest or 1,
            message=spec.message,
            passage=spec.passage,
            reference=spec.reference,
            time_limit=spec.time_limit,
            title=self._title,
            language=self.speller.language.code,
            page_language=spec.page_language,
            keep_accents=self.speller.keep_accents,
            blocklist=not spec.no_blocklist,
            notes=tuple(notes),
        )
        follows_the_cells = spec.fit or (draw and request.cover)
        is_drawn = self.outline and self.outline.sketch
        if self._stated_size and is_drawn and not (follows_the_cells or is_likely_to_hold(request)):
            return self.in_a_plainer_shape(order, *self._stated_size) or order
        return order

    def in_a_plainer_shape(self, order: Order, rows: int, cols: int) -> Order | None:
        """The order in a built-in's former outline, if that is the likelier to hold its words."""
        name = self._spec.shape
        if not (self.outline and isinstance(name, str) and (plainer := former_outline(name))):
            return None
        request = replace(order.request, shape=plainer.shape(rows, cols))
        has_more = len(request.shape.cells) > len(self.outline.shape(rows, cols).cells)
        if not (is_likely_to_hold(request) or (has_more and not request.cover)):
            return None
        text = f"the {name} is drawn more plainly, to hold its words in {request.shape}"
        notes = (*order.notes, Note("print", text, "size"))
        return replace(order, request=request, outline=plainer, notes=notes)

    def _on_a_small_shape(self) -> Iterator[Note]:
        outline, size = self.outline, self._stated_size
        if outline and outline.sketch and size and max(size) < outline.least_side:
            text = f"the {self._spec.shape} looks its best from --size {outline.least_side} up"
            yield Note("print", text, "size")

    def _side_for(self, preset: Preset) -> int:
        """The preset's side, unless every cell is to be covered and the pool is too small."""
        lengths = [len(word.letters) for word in self.pool]
        side = max(isqrt(int(_POOL_SHARE_TO_COVER * sum(lengths))), min(lengths))
        if not self._spec.no_fill or side >= preset.size:
            return preset.size
        text = f"these words are too few for --no-fill in the preset's grid, so it is {side}×{side}"
        self.notes.append(Note("search", text, "no_fill"))
        return side

    def _words(self, entries: Sequence[Entry]) -> list[Word]:
        words, notes = self.speller.words(entries)
        self.notes += notes
        return words

    def _with_secrets(self, listed: list[Word]) -> list[Word]:
        entries = flagged_entries("--secret", self._spec.secret)
        secret = [replace(word, secret=True) for word in self._words(entries)]
        shown = _without(listed, secret)
        self.notes += [
            Note("entry", f"{word.text!r} is also a secret word, so it is placed but not listed")
            for word in _without(listed, shown)
        ]
        return shown + secret

    def _pinned(self, words: list[Word], pool: Sequence[Word]) -> list[Word]:
        """The words with their pins. A pinned word that is not among them joins them."""
        chosen = {word.letters: word for word in words}
        on_offer = {word.letters: word for word in pool} if self._spec.pin else {}
        for text, place in self._spec.pin:
            (typed,), _ = self.speller.words([Entry(text, origin="--pin")])
            word = chosen.get(typed.letters) or on_offer.get(typed.letters, typed)
            if word.pin not in (None, place):
                fault = f"--pin: {word.text!r} is pinned in two places"
                raise InputError(fault, kind="option", option="pin")
            chosen[word.letters] = replace(word, pin=place)
        return list(chosen.values())

    def _request(self, rules: Rules, rows: int, cols: int) -> Request:
        spec, preset = self._spec, self._preset
        refuse_contradictions(spec, rules)
        check_count(spec.hardest or 1, MOST_TRIES, "tries for --hardest")
        check_size(rows, cols, rules)
        absent = self._words(flagged_entries("--absent", spec.absent))
        check_count(len(absent), MOST_WORDS, "absent words")
        check_count(max(len(self.fixed), spec.count or 0), MOST_WORDS, "words")
        blocked, notes = blocked_words(spec, self.speller)
        self.notes += notes
        return Request(
            words=(),
            shape=self.outline.shape(rows, cols) if self.outline else Shape(rows, cols),
            rules=rules,
            fill=(),
            absent=tuple(absent),
            blocked=blocked,
            avoided=() if spec.no_blocklist else builtin_avoided(self.speller),
            bounds=tuple(_bounds(spec, preset.min_crossings if preset else 0, self._by_preset)),
            message=() if spec.no_fill else self.speller.of_option("message", spec.message),
            camouflage=self._camouflage(),
            weave=spec.weave or "knit",
            decoys=spec.fill == "decoy",
            fills_from_words=spec.fill == "words",
            reuse_cells=spec.reuse_cells,
        )

    def _camouflage(self) -> int:
        """The camouflage asked for; or else the preset's, unless the user's choices rule it out."""
        spec, preset = self._spec, self._preset
        if spec.camouflage is not None or not (preset and preset.camouflage):
            return min(spec.camouflage or 0, _FAR_TOO_MANY)
        obstacles = {
            "--message": spec.message is not None,
            "--no-fill": spec.no_fill,
            "--alphabet": spec.alphabet is not None,
            "a word of two letters": any(len(word.letters) == 2 for word in self.fixed),
        }
        if obstacle := next((name for name, stands in obstacles.items() if stands), None):
            text = f"the preset's camouflage is left out, as it cannot go with {obstacle}"
            self.notes.append(Note("search", text, "camouflage"))
            return 0
        return preset.camouflage

    def _preset_quotas(self, request: Request) -> Iterator[Quota]:
        """The preset's shares of wrapped and skewed words, where no option overrides them."""
        spec, preset, rules = self._spec, self._preset, request.rules
        if not preset or spec.fit:
            return
        movable = sum(not word.pin for word in request.words)
        wrapped, skewed = ceil(preset.wrapped_share * movable), ceil(preset.skewed_share * movable)
        if wrapped and rules.wrap and spec.min_wrapped is None:
            yield Quota(name=f"the preset's {wrapped} wrapped words", least=wrapped, wrapped=True)
        if skewed and rules.any_angle and rules.max_step != 1 and spec.min_skewed is None:
            yield Quota(name=f"the preset's {skewed} skewed words", least=skewed, skewed=True)

    def _fill(self, words: Sequence[Word]) -> tuple[tuple[str, float], ...]:
        """Each letter of the fill, with its weight."""
        spelt = [word.letters for word in words]
        if alphabet := self.speller.of_option("alphabet", self._spec.alphabet):
            return tuple(dict.fromkeys(alphabet, 1.0).items())
        if self._spec.numbers and self._spec.fill != "words":
            return tuple(dict.fromkeys([*digits, *chain(*spelt)], 1.0).items())
        if self._spec.fill == "words":
            return tuple(Counter(letter for letters in spelt for letter in letters).items())
        weights = self.speller.language.fill_weights(spelt)
        even = self._spec.fill == "uniform"
        return tuple((dict.fromkeys(weights, 1.0) if even else weights).items())

    def _draw(
        self, deck: Iterable[Word], fresh: Container[Letters], rng: Random, notes: list[Note]
    ) -> Draw:
        request, count = self.request, self._spec.count
        listed = sum(not word.secret for word in self.fixed)
        quotas = [each.least for each in request.demands if isinstance(each, Quota)]
        least = count or 1
        fewest = 0 if count else max(quotas, default=0)
        if self._preset and not count and (self.grows or not request.cover):
            count, least = rng.choice(self._preset.word_count), min(self._preset.word_count)
            share = self._area_share * self._thinning
            count, least = ceil(share * count), ceil(share * least)
        elif count and self._thinning < 1:
            longest = self._thinning * max(request.shape.rows, request.shape.cols)
            deck = sorted(deck, key=lambda word: max(len(word.letters), longest))
        room = self._letters_wanted() - sum(len(word.letters) for word in self.fixed)
        most = inf
        if self._up_to and not self._spec.count:
            least, most = 1, inf if count or request.cover else self._up_to
            count = count or (None if self._has_first_size else self._up_to)

        def enough(words: int, letters: int) -> bool:
            if len(self.fixed) + words < fewest:
                return False
            return listed + words >= (count or 1) and bool(
                count or letters >= room or words >= most
            )

        unusable: list[str] = []
        usable = usable_words(request, _by_length(deck, self._preset), unusable, self.grows)
        draw = deal(usable, self.fixed, enough, fresh)
        if (found := listed + len(draw.drawn)) < least:
            shortage = f"{least} words were asked for, and only {found} can be used"
            failure = Impossible if unusable else InputError
            raise failure("\n".join([shortage, *unusable[:20]]))
        if self._is_users_pool:
            notes += [Note("left-out", f"left out of the draw: {reason}") for reason in unusable]
        if request.cover and not count:
            return replace(draw, keeps_count=False)
        # Where the user set no count, a failure with just this many words proves nothing.
        no_other_count = bool(self._spec.count) or (found == least and not draw.spares)
        return replace(draw, whole_pool=draw.whole_pool and no_other_count)

    @property
    def _density(self) -> float:
        is_free = self.request.rules.directions == "all" and not self.outline
        return _WELL_FILLED if self._up_to and is_free else COMFORTABLE

    def _letters_wanted(self) -> float:
        """How much to draw when no count is set."""
        if self.request.cover:
            return self.request.cover.least / cover_per_letter(self.request)
        letters_a_cell = _OVERFULL if self._spec.fit else self._density * self._thinning
        return letters_a_cell * len(self.request.shape.cells) - 2


def _preset_and_rules(
    spec: GridSpec, language: Language, is_theme: bool
) -> tuple[Preset | None, Rules]:
    """A theme implies a preset, which gives only its rules when a size or a count is asked for."""
    if not (spec.preset or is_theme):
        return None, spec.rules(language)
    preset = load_preset(spec.preset or _PRESET_FOR_THEMES)
    inherited = preset.rules
    if language.right_to_left:
        inherited = replace(inherited, directions=mirrored(inherited.directions))
    rules_only = not spec.preset and (spec.count or isinstance(spec.size, tuple))
    return None if rules_only else preset, spec.rules(language, inherited)


def _bounds(spec: GridSpec, preset_crossings: int, firmly: bool) -> Iterator[Bounds]:
    """The bounds asked for. A preset's crossings are a wish unless they hold `firmly`."""
    least, most = spec.min_crossings, spec.max_crossings
    if most is not None:
        yield Crossings(name=f"--max-crossings {most}", most=min(most, _FAR_TOO_MANY))
    if least is not None:
        yield Crossings(name=f"--min-crossings {least}", least=least)
    elif preset_crossings:
        least = preset_crossings if most is None else min(preset_crossings, most)
        yield Crossings(name=f"the preset's {least} crossings", least=least, wish=not firmly)
    if least := spec.min_wrapped:
        yield Quota(name=f"--min-wrapped {least}", least=least, wrapped=True)
    if least := spec.min_skewed:
        yield Quota(name=f"--min-skewed {least}", least=least, skewed=True)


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
