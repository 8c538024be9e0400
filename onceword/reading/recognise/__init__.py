"""Finding puzzles in pages of positioned text, by their structure alone."""
