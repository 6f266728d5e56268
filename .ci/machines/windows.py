"""Plays the Windows program under Wine: windows.py PROGRAM.exe NATIVE_PROGRAM.

It needs an X server with no window manager, which would take Alt+F4 for itself.
"""

import io, json, os, signal, subprocess, sys, tempfile, time
from pathlib import Path

import numpy as np
from PIL import Image

import board
from board import CELL, CELLS, eventually

program, native = map(os.path.abspath, sys.argv[1:])
folder = tempfile.TemporaryDirectory()
os.chdir(folder.name)
Path("board.txt").write_text(board.ROWS)


def run(command):
    return subprocess.run(command, shell=True, capture_output=True, timeout=120).stdout


def screen():
    return Image.open(io.BytesIO(run("import -silent -window root png24:-")))


def play(arguments):
    game = subprocess.Popen(["wine", program, *arguments.split()], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    window = eventually(f"`{arguments}` opens", lambda: run("xdotool search --onlyvisible --name '^blitcade$'").split())[-1].decode()
    run(f"xdotool sleep 1.5 mousemove --window {window} 1 1 windowfocus {window} sleep 0.2 click 2 sleep 0.5")
    return game, window


def close(game):
    run("xdotool keydown Alt_L sleep 0.2 key F4 keyup Alt_L")
    assert game.wait(30) == 0, f"Alt+F4 ended it with {game.returncode}"


def assert_idle(game):
    # Wine watches for the pointer's leaving with a timer.
    run("xdotool mousemove 9999 9999 sleep 3")
    used = lambda: sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{game.pid}/task").glob("*/schedstat"))
    before = used()
    time.sleep(5)
    percent = (used() - before) / 5e7
    print(f"idle: {percent:.3f}% of a core")
    assert percent <= 0.1


def assert_flag_is_heard():
    heard = Path("heard.raw")
    heard.touch()
    recorder = subprocess.Popen("parec -d null.monitor --raw --format=s16le --rate=44100 --channels=1 --latency-msec=20 heard.raw".split())
    eventually("the sink is recorded", lambda: heard.stat().st_size)
    run("xdotool key Tab")
    # The knock lasts 45 ms, and fades to nothing.
    eventually("the flag is heard to its end", lambda: np.count_nonzero(np.fromfile(heard, "<i2")) > 0.040 * 44100)
    recorder.terminate()


game, window = play("mines --mute --board board.txt --cell 16 --record run.json")
left, top = eventually("the board is as it is headless", lambda: board.find(board.untouched(native), screen()))
run("xdotool" + "".join(f" mousemove {left + CELL * x + 8} {top + CELL * y + 8} mousedown 1 mouseup 1" for x, y in CELLS))
run("xdotool mousemove 9999 9999 sleep 1.5")
played = screen()
close(game)
state = json.loads(run(f"wine {program} replay run.json --json"))
assert (state["left"], state["opened"], state["result"]) == (100, 100, "playing"), state
assert board.find(board.headless(native, Path("run.json").read_text()), played), "the screen is not the headless frame"

game, window = play("mines --board board.txt --record flags.json")
assert_idle(game)
assert_flag_is_heard()
assert_idle(game)
size = lambda: run(f"xdotool getwindowgeometry {window}").split()[-1].decode()
windowed = size()
run("xdotool key F11")
eventually("it fills the screen", lambda: size() == "%dx%d" % screen().size)
run(f"xdotool windowfocus {window} sleep 0.5 key F11")
eventually("it is a window again", lambda: size() == windowed)
game.send_signal(signal.SIGINT)
game.wait(30)
assert json.loads(run(f"{native} replay flags.json --json"))["flags"] == 1, "Ctrl+C keeps the recording"
assert run(f"wine {program} history --json").count(b"\n") >= 2
