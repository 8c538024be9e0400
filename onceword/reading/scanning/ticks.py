"""Taking off the tick boxes that lead the entries of a list, which would be read as an O."""

import numpy as np

from onceword.reading.scanning.ink import Blobs, Pixels
from onceword.reading.scanning.runs import Run

_FEWEST = 3


def take_off_tick_boxes(runs: list[Run], blobs: Blobs, ink: Pixels) -> None:
    """One that is broken or ticked is known by the boxes above and below it."""
    runs = [run for run in runs if len(run.letters) > 1]
    boxes = {run: box for run in runs if (box := _leading_box(run, blobs, ink)) is not None}
    ends = {}
    for run in runs if len(boxes) >= _FEWEST else ():
        column = [each for each in runs if _is_flush(run, each)]
        rights = [boxes[each][2] for each in column if each in boxes]
        if len(rights) >= 0.4 * len(column):
            end = np.median(rights) + 0.15 * run.height
            is_a_gap = (run.letters[1:, 0] > end) & (run.letters[:-1, 2] <= end)
            if run in boxes or (run.gaps[is_a_gap] > 0.25 * run.height).any():
                ends[run] = boxes[run][2] if run in boxes else end
    for run, end in ends.items():
        run.start_after(end, blobs)


def _is_flush(run: Run, other: Run) -> bool:
    is_near = abs(run.baseline - other.baseline) < 10 * run.height
    return is_near and abs(run.left - other.left) < 0.4 * run.height


def _leading_box(run: Run, blobs: Blobs, ink: Pixels) -> Pixels | None:
    """An O is no larger or paler than the letters after it, and no farther from them."""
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
    line = ink[run.top : run.baseline + 1]
    is_pale = line[:, box[0] : box[2]].max() < 0.75 * line[:, box[0] : run.right].max()
    if is_pale and not middle.any() and gaps[last] > 0.25 * height:
        return box
    if not 0.75 < width / height < 1.3 or middle.any():
        return None
    is_square = min(shape[[1, -2]].mean(axis=1).min(), shape[:, [1, -2]].mean(axis=0).min()) > 0.8
    is_apart = gaps[last] > 1.5 * np.median(gaps[last + 1 :].tolist() or 0) + 0.15 * height
    is_large = height > 1.25 * (rest[:, 3] - rest[:, 1]).max() and gaps[last] > 0.15 * height
    return box if is_square or is_apart or is_large else None
