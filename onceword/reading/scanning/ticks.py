"""Taking off the tick boxes that lead the entries of a list, which would be read as an O."""

import numpy as np

from onceword.reading.scanning.ink import Blobs, Pixels
from onceword.reading.scanning.runs import Run


def take_off_tick_boxes(runs: list[Run], blobs: Blobs) -> None:
    """One that is faint or ticked is known by the boxes above and below it."""
    boxes = {id(run): box for run in runs if (box := _leading_box(run, blobs)) is not None}
    ends = {}
    for run in runs:
        column = [each for each in runs if _is_stacked(run, each) and len(each.letters) > 1]
        rights = [boxes[id(each)][2] - each.left for each in column if id(each) in boxes]
        if len(boxes) > 2 and len(rights) >= max(1, 0.5 * len(column)):
            ends[id(run)] = run.left + np.median(rights) + 0.15 * run.height
    for run in runs:
        if id(run) in ends:
            run.start_after(ends[id(run)], blobs)


def _is_stacked(run: Run, other: Run) -> bool:
    is_near = abs(run.baseline - other.baseline) < 10 * run.height
    return is_near and abs(run.left - other.left) < 0.4 * run.height


def _leading_box(run: Run, blobs: Blobs) -> Pixels | None:
    """An O is no larger than the letters after it, and no farther from them."""
    letters, gaps = run.letters, run.gaps
    is_early = letters[:-1, 2] - run.left < 1.5 * run.height
    if not is_early.any():
        return None
    last = int(np.where(is_early, gaps, -1).argmax())
    lead, rest = letters[: last + 1], letters[last + 1 :]
    box = np.array([*lead[:, :2].min(axis=0), *lead[:, 2:].max(axis=0)])
    width, height = box[2:] - box[:2]
    shape = blobs.labels[box[1] : box[3], box[0] : box[2]] > 0
    middle = shape[height // 3 : -height // 3, width // 3 : -width // 3]
    if not 0.75 < width / height < 1.3 or middle.any():
        return None
    is_square = min(shape[[1, -2]].mean(axis=1).min(), shape[:, [1, -2]].mean(axis=0).min()) > 0.8
    is_apart = gaps[last] > 1.5 * np.median(gaps[last + 1 :].tolist() or 0) + 0.15 * height
    is_large = height > 1.25 * (rest[:, 3] - rest[:, 1]).max() and gaps[last] > 0.15 * height
    return box if is_square or is_apart or is_large else None
