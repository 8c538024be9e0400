"""The one door to the network that reads a line of text.

It is the file that rapidocr ships, run directly. Its own pipeline gives one score for a whole
line, where each letter's is needed, and it may download other models.
"""

import os
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from onceword.reading.scanning.ink import Pixels

LINE_HEIGHT = 48

_MODEL = "PP-OCRv6_rec_small.onnx"
_LEAST_CHANCE = 0.003


class Frame(NamedTuple):
    """What may stand at one place along a line. The character "" is the space between two."""

    x: float
    chances: dict[str, float]


def frames_of(line: Pixels) -> list[Frame]:
    """The line is ink, from 0 to 255, and `LINE_HEIGHT` high."""
    session, characters = _network()
    paper = np.repeat((1 - line.astype(np.float32) / 127.5)[None, None], 3, axis=1)
    chances = session.run(None, {session.get_inputs()[0].name: paper})[0][0]
    step = line.shape[1] / len(chances)
    frames = [Frame((at + 0.5) * step, {}) for at in range(len(chances))]
    for at, index in zip(*np.nonzero(chances > _LEAST_CHANCE), strict=True):
        frames[at].chances[characters[index]] = float(chances[at, index])
    return frames


@cache
def _network() -> tuple[Any, list[str]]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or the runtime reports to its maker.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Threads of its own would not outlive a fork.
    options.log_severity_level = 3
    path = str(files("rapidocr").joinpath("models", _MODEL))
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    listed = session.get_modelmeta().custom_metadata_map["character"]
    return session, ["", *listed.splitlines(), " "]
