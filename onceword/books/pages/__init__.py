"""The pages of a printed book."""
