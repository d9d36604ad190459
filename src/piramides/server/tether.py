"""Runs a command until this process's input ends, which it does even if the parent is killed."""

import contextlib
import os
import subprocess
import sys
import threading


def main() -> None:
    command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def stop_when_the_input_ends() -> None:
        with contextlib.suppress(OSError):
            os.read(sys.stdin.fileno(), 1)
        command.kill()

    threading.Thread(target=stop_when_the_input_ends, daemon=True).start()
    sys.exit(command.wait())


if __name__ == "__main__":
    main()
