"""A book, which moves one way: spec, plan, puzzles, pages, files."""
