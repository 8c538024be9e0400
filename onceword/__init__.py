"""Word search puzzles in which every word stands exactly once.

The names in __init__.pyi are the whole public API. Each is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
