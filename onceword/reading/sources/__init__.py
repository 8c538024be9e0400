"""Each kind of file as pages of positioned text, or as puzzles where it has a structure."""
