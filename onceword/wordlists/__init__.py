"""From rows of cells, or JSON, to named lists of words."""
