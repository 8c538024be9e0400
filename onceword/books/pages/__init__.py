"""The pages and the cover of a printed book."""
