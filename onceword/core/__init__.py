"""The vocabulary of the puzzle, and the files and processes that every subject needs."""
