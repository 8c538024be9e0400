"""Formulas in DIMACS CNF, and proofs in text DRAT."""

from collections.abc import Iterable, Sequence


def dump_cnf(variables: int, clauses: Sequence[Sequence[int]], comments: Iterable[str]) -> bytes:
    lines = [f"c {comment}\n" for comment in comments]
    lines.append(f"p cnf {variables} {len(clauses)}\n")
    lines += (f"{' '.join(map(str, clause))} 0\n" for clause in clauses)
    return "".join(lines).encode()


def dump_drat(steps: Iterable[str]) -> bytes:
    return "".join(f"{step}\n" for step in steps).encode()
