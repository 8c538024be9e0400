"""The options that the fractal commands share."""

from typing import Annotated, TypedDict

from onceword.core.option import declared
from onceword.core.options import RequestOptions

_USUAL = declared(RequestOptions)


class SolveOptions(TypedDict, total=False):
    """The keyword arguments of `fractal.solve`."""

    encoding: Annotated[str, _USUAL["encoding"]]
    time_limit: Annotated[float, _USUAL["time_limit"]]
