"""Puzzles drawn as other programs draw them, and spoilt as scanners and cameras spoil them."""

import math
from functools import cache
from io import BytesIO
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

import onceword
from onceword.catalog.fonts import FAMILIES, family_file

FONTS = (*FAMILIES, "mono")
THEMES = ("animals", "space", "food", "sports", "weather", "music")


@cache
def font(name, size):
    if name == "mono":
        from pymupdf_fonts import myfont

        return ImageFont.truetype(BytesIO(myfont("fimo")), size)
    if name not in FAMILIES:
        return ImageFont.truetype(name, size)
    face = ImageFont.truetype(BytesIO(family_file(name, 400)), size)
    if name in ("Fredoka", "Lexend"):
        face.set_variation_by_name("Regular")
    return face


def sample(seed, size=10, count=6, fault=None):
    """The rows and the words of a puzzle, and the word that any `fault` concerns."""
    puzzle = onceword.generate(theme=THEMES[seed % len(THEMES)], size=size, count=count, seed=seed)
    rows, words = [list(row) for row in puzzle.grid], [word.text.upper() for word in puzzle.words]
    covers = [
        [(w.row + i * w.step[0], w.col + i * w.step[1]) for i in range(len(w.letters))]
        for w in puzzle.words
    ]
    random, used = Random(seed), [cell for cover in covers for cell in cover]
    if fault == "missing":  # By one letter, and one that looks like the right one if any does.
        at = random.randrange(len(covers))
        r, c = random.choice([cell for cell in covers[at] if used.count(cell) == 1])
        rows[r][c] = dict(zip("EOCPNIUDTML", "FQGRHLVOYNI", strict=True)).get(rows[r][c], "E")
        return rows, words, puzzle.words[at].letters
    if fault == "duplicate":
        for word in sorted((w.letters for w in puzzle.words), key=len):
            for r, c, down in np.ndindex(size, size - len(word) + 1, 2):
                cells = [(c + i, r) if down else (r, c + i) for i in range(len(word))]
                if not set(cells) & set(used):
                    for (row, col), letter in zip(cells, word, strict=True):
                        rows[row][col] = letter
                    return rows, words, word
        return sample(seed + 1_000, size, count, fault)
    return rows, words, None


def drawn(
    rows,
    words,
    face="FiraGO",
    *,
    cell=48,
    letter=0.62,
    ruled=False,
    boxes="",
    beside=False,
    ink="black",
    paper="white",
    title="Word Search",
    small=False,
):
    height, width = len(rows), len(rows[0])
    columns = 1 if beside else max(1, width // 5)
    depth = -(-len(words) // columns)
    size = (
        width + 3 + 7 * beside,
        4.5 + (max(height, 0.8 * depth) if beside else height + 0.8 * depth),
    )
    page = Image.new("RGB", [round(cell * side) for side in size], paper)
    pen, letters, text = ImageDraw.Draw(page), font(face, letter * cell), font(face, 0.46 * cell)
    case = str.lower if small else str.upper
    pen.text((cell * (1.5 + width / 2), cell * 1.5), title, ink, font(face, 0.85 * cell), "ms")
    for r, c in np.ndindex(height, width):
        x, y = centre(r, c, cell)
        if rows[r][c]:
            pen.text((x, y + 0.35 * letter * cell), case(rows[r][c]), ink, letters, "ms")
            if ruled:
                pen.rectangle((x - cell / 2, y - cell / 2, x + cell / 2, y + cell / 2), outline=ink)
    for at, word in enumerate(words):
        x = cell * (width + 3.3 if beside else 2.2 + 5.3 * (at // depth))
        y = cell * ((3 if beside else height + 3.8) + 0.8 * (at % depth))
        pen.text((x, y), case(word), ink, text, "ls")
        if boxes:
            box = x - 0.62 * cell, y - 0.36 * cell, x - 0.22 * cell, y + 0.04 * cell
            {"square": pen.rectangle, "round": pen.ellipse}[boxes](
                box, outline=ink, width=max(1, cell // 30)
            )
    return page


def degraded(
    page, seed, *, tilt=4, keystone=0.04, shadow=0.45, blur=0.7, noise=6, quality=60, curl=0.004
):
    """As a photograph on a table."""
    random = np.random.default_rng(seed)
    pixels, side = np.array(page), max(page.size)
    ys, xs = np.indices(pixels.shape[:2], np.float32)
    bend = curl * side * np.sin(xs / page.width * math.pi * random.uniform(1, 2))
    pixels = cv2.remap(
        pixels, xs, ys + bend.astype(np.float32), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    corners = np.float32([[0, 0], [page.width, 0], page.size, [0, page.height]])
    angle = math.radians(random.uniform(-tilt, tilt))
    turn = [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
    moved = corners @ turn + random.uniform(-keystone, keystone, (4, 2)) * side
    moved -= moved.min(axis=0) - 0.03 * side
    size = (moved.max(axis=0) + 0.03 * side).astype(int).tolist()
    view = cv2.getPerspectiveTransform(corners, np.float32(moved))
    pixels = cv2.warpPerspective(pixels, view, size, borderValue=(110, 80, 55)).astype(float)
    ys, xs = np.indices(pixels.shape[:2]) / side - 0.45
    way = random.uniform(0, 2 * math.pi)
    edge = (xs * math.cos(way) + ys * math.sin(way)) / random.choice([0.004, 0.03, 0.3])
    pixels *= (1 - shadow * (1 + np.tanh(edge)) / 2)[..., None]
    pixels = cv2.GaussianBlur(pixels, (0, 0), blur) + random.normal(0, noise, (*xs.shape, 1))
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
        file := BytesIO(), "JPEG", quality=quality
    )
    return Image.open(file)


def centre(row, col, cell=48):
    return cell * (col + 2), cell * (row + 3)


def blotted(page, row, col):
    x, y = centre(row, col)
    ImageDraw.Draw(page).ellipse((x - 13, y - 13, x + 13, y + 13), "black")
    return page
