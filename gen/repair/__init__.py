"""Repairing a faulty grid by changing the fewest cells."""
