"""Fractal word searches. The names exported here are their whole public API."""

from onceword.fractal.api import describe, dumps, generate, load, recover, save, show, solve
from onceword.fractal.puzzle import Fractal, FractalSolution, FractalWord
from onceword.fractal.recovering import Recovery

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
