"""A passage, a word bank, first letters and numbers, as a player sees them."""

from playwright.sync_api import expect

import onceword


def test_a_passage_stands_for_the_list_and_its_found_words_are_struck(visit):
    puzzle = onceword.generate(passage="A <b> *cat* sat\non the *mat*.", reference="Anon", seed=1)
    visitor = visit(puzzle)
    assert visitor.page.locator("#passage p").all_text_contents() == [
        "A <b> cat sat",
        "on the mat.",
    ]
    assert (visitor.text("reference"), visitor.text("words")) == ("Anon", "")
    visitor.enter(puzzle.words[0])
    expect(visitor.page.locator("#passage .found")).to_have_text(puzzle.words[0].text)


def test_a_number_search_with_a_bank_and_first_digits(visit):
    puzzle = onceword.generate(["1234", "56789"], seed=1)
    visitor = visit(puzzle, list="scrambled", word_bank=True, first_letters=True, no_reveal=True)
    assert sorted(visitor.page.locator("#banked li").all_text_contents()) == ["1234", "56789"]
    assert sorted(visitor.page.locator(".first").all_text_contents()) == ["1", "5"]
    shown = visitor.page.inner_text("#app").lower()
    assert "digit" in shown and "word" not in shown and "letter" not in shown
