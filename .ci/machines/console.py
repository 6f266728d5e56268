"""Plays on the Linux console of a guest: console.py PROGRAM."""

import json, sys, time

import numpy as np

import board
from board import CELL, CELLS, eventually
from guest import Guest

program = sys.argv[1]
TEXT = (0, 0, 170)  # The text console is cleared to blue, so that it can be told from a game.


def screen():
    width, height, data = guest.screen()
    return np.frombuffer(data, np.uint8).reshape(height, width, 3)


def shows_text():
    return abs(screen()[-100, -100].astype(int) - TEXT).max() < 9


def start(arguments):
    guest.start(f"blitcade {arguments}", "player")
    eventually(f"`{arguments}` takes the screen", lambda: "EXIT" in guest.sh("cat /log") or not shows_text())
    assert "EXIT" not in (log := guest.sh("cat /log")), log


def assert_given_back(way):
    eventually(f"the text console is back after {way}", lambda: "EXIT" in guest.sh("cat /log") and shows_text())
    unread = "stty -F /dev/tty1 -icanon -echo min 0; timeout 3 head -c 60 /dev/tty1"
    assert guest.sh(unread) == "", "a key leaked to the shell"
    guest.keys("l", "s", pause=0.2)
    assert guest.sh(unread) == "ls", "the keyboard types again"


def prepare():
    guest.sh(r"printf '\033[44m\033[2J' >/dev/tty1; chown player /dev/tty1 /home; chmod 666 /dev/tty; cd /home")
    guest.sh("printf '%s' >board.txt" % board.ROWS.replace("\n", "\\n"))


def allow(devices):
    """What joining the groups `video` and `input` gives."""
    guest.sh(f"chgrp 1000 {devices}; chmod 660 {devices}")


def click_a_hundred(tolerance):
    start("mines --board board.txt --cell 16 --record run.json")
    left, top = eventually("the board is as it is headless", lambda: board.find(board.untouched(program), screen(), tolerance))
    height, width, _ = screen().shape
    place = lambda x, y: (int(x * 32768 // width), int(y * 32768 // height))
    for x, y in CELLS:
        guest.click(*place(left + CELL * x + 8, top + CELL * y + 8))
    guest.point(*place(width - 20, 20))
    time.sleep(2)
    played = screen()
    guest.keys("ctrl+alt+f2")
    eventually("the terminal is switched", lambda: guest.sh("cat /sys/class/tty/tty0/active") == "tty2")
    guest.sh("chvt 1")
    eventually("it is back, and paused", lambda: not shows_text() and not board.find(played[top:top + 99, left:left + 99], screen()))
    guest.keys("spc")
    eventually("it is painted again", lambda: board.find(played[top:top + 99, left:left + 99].astype(int), screen()))
    guest.keys("ctrl+c")
    assert_given_back("Ctrl+C")
    state = json.loads(guest.sh("blitcade replay run.json --json"))
    assert (state["left"], state["opened"], state["result"]) == (100, 100, "playing"), state
    assert board.find(board.headless(program, guest.sh("cat run.json")), played, tolerance), "the screen is not the headless frame"


with Guest([program]) as guest:
    prepare()
    guest.start("blitcade", "player")
    assert '"video"' in (log := guest.log("EXIT")) and log.count("\n") == 1, log
    allow("/dev/fb0")
    start("dino --record run.json")
    guest.keys("spc")
    eventually("the dino runs into a cactus", lambda: "crashed" in guest.sh("blitcade replay run.json --json"))
    guest.keys("esc", "tab", "ret", "spc", "esc", "up", "up", "right", "right", "right", "ret", pause=0.5)
    guest.keys("ctrl+c")
    assert '"input"' in guest.log("EXIT")
    assert_given_back("quitting")
    assert guest.sh("HOME=/home blitcade history --json").count('"game"') == 2, "both games are played by keyboard"
    allow("/dev/input/event*")
    click_a_hundred(0)
    for signal in "TERM", "KILL":
        start("mines")
        guest.sh(f"kill -{signal} $(grep -lx blitcade /proc/[0-9]*/comm | cut -d/ -f3)")
        assert_given_back(f"SIG{signal}")

with Guest([program], append="nomodeset vga=0x317") as guest:
    assert guest.sh("cat /sys/class/graphics/fb0/bits_per_pixel") == "16"
    prepare()
    allow("/dev/fb0 /dev/input/event*")
    click_a_hundred(8)
