"""Writing word lists as users do, and reading them back."""

import csv

from openpyxl import Workbook

from onceword.spec.edge import spec_from
from onceword.spec.puzzle import ListFileSpec
from onceword.wordlists import collection


def read_list(source, **options):
    return collection.read_list(source, spec_from(ListFileSpec, options))


def read_lists(source, **options):
    return collection.read_lists(source, spec_from(ListFileSpec, options))


def texts(found):
    return {item.name: [entry.text for entry in item.words.entries] for item in found.lists}


def written(path, content):
    if isinstance(content, str):
        path.write_text(content, encoding="utf-8")
    elif path.suffix == ".xlsx":
        book = Workbook()
        for row in content:
            book.active.append([int(cell) if cell == "1984" else cell or None for cell in row])
        book.save(path)
    else:
        with path.open("w", newline="", encoding="utf-8-sig") as file:
            csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows(content)
    return path
