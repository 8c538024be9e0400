"""The CP-SAT and SAT models, and the searches that need neither."""

from enum import Enum, auto


class Verdict(Enum):
    """What a solver can say. "Unknown" is never mistaken for "infeasible"."""

    FEASIBLE = auto()
    INFEASIBLE = auto()
    UNKNOWN = auto()
