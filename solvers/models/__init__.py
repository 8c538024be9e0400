"""The models: placement, uniqueness, repair, and the whole request as a formula."""
