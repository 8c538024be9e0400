"""Verdicts on any puzzle, and the report."""
