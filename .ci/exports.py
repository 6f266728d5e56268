"""Has ms_toollib read our EVF of each game: exports.py PROGRAM FILE..."""

import json, random, subprocess, sys, tempfile
from pathlib import Path

import ms_toollib

program, folder = sys.argv[1], tempfile.TemporaryDirectory()


def run(*arguments):
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def played_here(seed, way):
    """Clears a dealt board, but for a slip near the end of every third."""
    dealt = json.loads(run("deal", "--seed", seed, "--json"))
    cells = [(x, y) for y in range(9) for x in range(9)]
    random.Random(seed).shuffle(cells)
    mines, safe = ([[x, y] for x, y in cells if (dealt["rows"][y][x] == "*") == wanted] for wanted in (True, False))
    moves = [("open", dealt["start"])] + [("flag", cell) for cell in mines[1:]]
    moves += [("open", cell) for cell in safe[:20] + mines[:seed % 3 == 0] + safe * 2]
    events = []
    for action, cell in moves:
        button = "left" if action == "open" else "right"
        for event in [{action: cell}] if way == "keyboard" else [{"point": cell}, {"press": button}, {"release": button}]:
            ms = 37 * len(events)
            events.append([ms * 60 // 1000, ms, event])
    setup = {"board": {"dealt": {"level": [9, 9, 10], "first_click": "opening"}}, "seed": seed, "question_marks": False, "left_chord": way == "chords"}
    path = Path(folder.name, f"{way}-{seed}.json")
    path.write_text(json.dumps({"format": 1, "game": "mines", **setup, "ticks": events[-1][0] + 1, "events": events}))
    return path


files = sys.argv[2:] + [played_here(seed, way) for seed in range(9) for way in ("mouse", "chords", "keyboard")]
wrong = 0
for path in files:
    ours = json.loads(run("replay", path, "--json"))
    run("export", path, "-o", f"{folder.name}/game.evf")
    video = ms_toollib.EvfVideo(f"{folder.name}/game.evf")
    video.parse()
    video.analyse()
    video.current_time = 1e8
    theirs = (video.is_completed, video.rtime_ms, video.bbbv, video.bbbv_solved)
    if theirs != (expected := (ours["result"] == "won", ours["time_ms"], ours["3bv"], ours["solved_3bv"])):
        wrong += 1
        print(f"{path}: ms_toollib has {theirs}, not {expected}")
print(f"{len(files) - wrong} of {len(files)} agree")
sys.exit(wrong > 0)
