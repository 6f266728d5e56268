"""Measures the real window and its X server beside a bare minifb loop: footprint.py BLITCADE BARE_LOOP."""
import ctypes
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

BLITCADE, BARE_LOOP = sys.argv[1:]
FRAME_BYTES = 200_000  # less than any window's pixels, and more than all other traffic
EXPERT = [BLITCADE, "mines", "--level", "expert", "--seed", "1"]


def xdotool(*words):
    return subprocess.check_output(["xdotool", *map(str, words)], text=True, timeout=30)


def field(process, file, name):
    lines = Path(f"/proc/{process.pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name))


def cpu_seconds(process):
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


@contextmanager
def running(command, maximised=False):
    with tempfile.TemporaryDirectory() as data:
        started = time.monotonic()
        process = subprocess.Popen(command, env={**os.environ, "XDG_DATA_HOME": data})
        try:
            # The first frame always goes down the socket.
            while field(process, "io", "wchar") < FRAME_BYTES:
                time.sleep(0.001)
            process.first_frame_ms = 1000 * (time.monotonic() - started)
            xdotool("search", "--sync", "--onlyvisible", "--name", "blitcade", "windowactivate", "--sync")
            if maximised:
                subprocess.run("wmctrl -r :ACTIVE: -b add,maximized_vert,maximized_horz".split())
            time.sleep(0.7)
            process.size = xdotool("getactivewindow", "getwindowgeometry").split()[-1]
            yield process
        finally:
            process.terminate()
            process.wait()


def report(name, process, work):
    """Prints the percentages of a core that the process and the server take during `work`."""
    before, start = [cpu_seconds(it) for it in (process, server)], time.monotonic()
    work()
    own, servers = (100 * (cpu_seconds(it) - used) / (time.monotonic() - start) for it, used in zip((process, server), before))
    memory = field(process, "status", "VmHWM") / 1024
    print(f"| {name}, {process.size} | {own:.2f} | {servers:.2f} | {own + servers:.2f} | {memory:.1f} | {process.first_frame_ms:.0f} |", flush=True)


def sweep():
    """The pointer moves 1,000 pixels a second, and reports 125 times."""
    xdotool(*(word for n in range(500) for word in ("mousemove", 460 + abs(n % 250 - 125) * 8, 300 + n // 2, "sleep", 0.008)))


server = subprocess.Popen("Xvfb -displayfd 1 -noreset -screen 0 1920x1080x24".split(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
time.sleep(1)
print("| screen | own % | server's % | both | peak MiB | first frame, ms |\n|---|--:|--:|--:|--:|--:|")
try:
    for maximised in False, True:
        # Long enough for a day, a sunset and a night, when the whole sky changes.
        with running([BLITCADE, "dino", "--autoplay", "--seed", "1"], maximised) as game:
            report("dino, the first 80 s", game, lambda: time.sleep(80))
        with running([BARE_LOOP, *game.size.split("x")]) as loop:
            report("bare minifb loop", loop, lambda: time.sleep(5))
    with running(EXPERT, maximised=True) as game:
        report("pointer over Expert", game, sweep)
    for name, command, keys in [("running clock", EXPERT, ["space"]), ("menu", [BLITCADE], []), ("paused dino", [BLITCADE, "dino"], ["space", "F5"])]:
        with running(command) as game:
            xdotool(*(word for key in keys for word in ("key", key)), "sleep", 2)
            report(name, game, lambda: time.sleep(4))
finally:
    manager.terminate()
    server.terminate()
