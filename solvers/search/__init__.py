"""The direct searcher, which uses no solver and no model."""
