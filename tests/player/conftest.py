from contextlib import ExitStack
from functools import cache

import pytest
from playing import PATIENCE, Tab, Visitor, chromium_path
from playwright.sync_api import expect, sync_playwright

import onceword


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def shared_tab(browser):
    """One tab for each kind of screen, because opening one costs more than a game."""
    return cache(lambda phone: Tab(browser, phone))


@pytest.fixture
def visit(browser, shared_tab, tmp_path):
    """Open a puzzle's page. Any error, alert or request on it fails the test."""
    faults, file = [], tmp_path / "puzzle.html"

    def open_page(puzzle, *, html=None, phone=False, prepare=None, **options):
        file.write_bytes(html or onceword.dumps(puzzle, format="html", **options))
        tab = Tab(browser, phone) if prepare else shared_tab(phone)
        if prepare:
            cleanup.callback(tab.page.context.close)
            prepare(tab.page)
        tab.open(file.as_uri(), faults)
        return Visitor(tab.page, puzzle)

    with ExitStack() as cleanup:
        yield open_page
    assert faults == []
