"""Fractal word searches. The names exported here are their whole public API."""

from onceword.fractal.api_generate import generate
from onceword.fractal.api_output import dumps, save
from onceword.fractal.api_recover import Recovery, recover
from onceword.fractal.api_show import show
from onceword.fractal.api_solve import describe, load, solve
from onceword.fractal.puzzle import Fractal, FractalSolution, FractalWord

__all__ = [
    "Fractal",
    "FractalSolution",
    "FractalWord",
    "Recovery",
    "describe",
    "dumps",
    "generate",
    "load",
    "recover",
    "save",
    "show",
    "solve",
]
