"""From any file to the puzzles that it shows."""
