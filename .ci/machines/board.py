"""What the checks of other machines share: a board to click, and finding it on a screen."""

import subprocess, tempfile, time
from pathlib import Path

import numpy as np
from PIL import Image

# A chequerboard, so that a click opens one cell and a slip opens a mine.
ROWS = (".*" * 12 + "\n" + "*." * 12 + "\n") * 5
CELLS = [(x, y) for y in range(10) for x in range(24) if (x + y) % 2 == 0][:100]
CELL = 16


def headless(program, replay):
    """The cells of a replay's last frame, drawn with no window."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "run").write_text(replay)
        subprocess.run([program, "replay", "run", "-o", "frame.png"], cwd=folder, check=True)
        return np.asarray(Image.open(f"{folder}/frame.png").convert("RGB"), int)[40:40 + 10 * CELL, 8:8 + 24 * CELL]


def untouched(program):
    return headless(program, "Board:\n" + ROWS.replace(".", "0") + "Events:\n")


def find(picture, screen, tolerance=0):
    """The x and y at which all of `picture` is on `screen`, or None."""
    screen, (height, width, _) = np.asarray(screen, int), picture.shape
    ys, xs = np.indices((max(0, screen.shape[0] - height + 1), max(0, screen.shape[1] - width + 1))).reshape(2, -1)
    for y, x in np.random.default_rng(1).integers(0, (height, width), (400, 2)):
        near = abs(screen[ys + y, xs + x] - picture[y, x]).max(axis=1) <= tolerance
        ys, xs = ys[near], xs[near]
    fits = (lambda x, y: abs(screen[y:y + height, x:x + width] - picture).max() <= tolerance)
    return next(((x, y) for x, y in zip(xs, ys) if fits(x, y)), None)


def eventually(what, attempt, seconds=60):
    end = time.monotonic() + seconds
    while not (found := attempt()):
        assert time.monotonic() < end, f"gave up waiting until {what}"
        time.sleep(0.2)
    print("ok:", what, flush=True)
    return found
