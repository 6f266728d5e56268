"""Measures the real window beside a bare minifb loop: footprint.py BLITCADE BARE_LOOP.

`run footprint` starts it under Xvfb.
"""
import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

BLITCADE, BARE_LOOP = sys.argv[1:]
FRAME_BYTES = 200_000  # less than any window's pixels, and more than all other traffic


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True, stdout=subprocess.DEVNULL, timeout=20)


def field(process, file, name):
    lines = Path(f"/proc/{process.pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name))


def cpu_seconds(process):
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


@contextmanager
def running(*command):
    with tempfile.TemporaryDirectory() as data:
        started = time.monotonic()
        process = subprocess.Popen(command, env={**os.environ, "XDG_DATA_HOME": data})
        try:
            while field(process, "io", "wchar") < FRAME_BYTES:
                time.sleep(0.001)
            process.first_frame_ms = 1000 * (time.monotonic() - started)
            xdotool("search", "--sync", "--onlyvisible", "--name", "blitcade", "windowactivate", "--sync")
            yield process
        finally:
            process.terminate()
            process.wait()


def percent_of_core(process, seconds, settle=1):
    time.sleep(settle)
    before = cpu_seconds(process)
    time.sleep(seconds)
    return 100 * (cpu_seconds(process) - before) / seconds


def busy():
    commands = {"bare loop": [BARE_LOOP], "dino --autoplay": [BLITCADE, "dino", "--autoplay", "--seed", "1"]}
    runs = {name: [] for name in commands}
    for _ in range(5):
        for name, command in commands.items():
            with running(*command) as process:
                runs[name].append((percent_of_core(process, 4), field(process, "status", "VmHWM") / 1024, process.first_frame_ms))
    print("| 1200x300, median of 5 | % of a core | peak MiB | first frame, ms |\n|---|---|---|---|")
    medians = {name: [statistics.median(column) for column in zip(*rows)] for name, rows in runs.items()}
    for name, (cpu, memory, first) in medians.items():
        print(f"| {name} | {cpu:.2f} | {memory:.1f} | {first:.0f} |")
    print(f"\nThe game takes {medians['dino --autoplay'][0] / medians['bare loop'][0]:.2f} times the CPU of the bare loop.\n")


def idle():
    expert, dino = ["mines", "--level", "expert", "--seed", "1"], ["dino", "--seed", "1"]
    print("| screen | % of a core | frames a second | first frame, ms |\n|---|---|---|---|")
    for name, arguments, keys, settle in [
        ("menu", [], [], 1),
        ("untouched board", expert, [], 1),
        ("running clock", expert, ["space"], 1),
        ("paused dino", dino, ["space", "F5"], 1),
        ("game over", dino, ["space"], 12),
    ]:
        with running(BLITCADE, *arguments) as process:
            for key in keys:
                xdotool("key", key)
            time.sleep(settle)
            shape = subprocess.check_output(["xdotool", "getactivewindow", "getwindowgeometry"], text=True).split()[-1]
            width, height = map(int, shape.split("x"))
            sent = field(process, "io", "wchar")
            cpu = percent_of_core(process, 10, settle=0)
            frames = (field(process, "io", "wchar") - sent) / (4 * width * height) / 10
            print(f"| {name}, {shape} | {cpu:.3f} | {frames:.1f} | {process.first_frame_ms:.0f} |")


manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
time.sleep(1)
try:
    busy()
    idle()
finally:
    manager.terminate()
