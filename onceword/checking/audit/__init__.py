"""The audit of a book's folder: its finished files against its stored puzzles. See `folder.py`."""
