"""Setting up a worker process, for the server's jobs and for simulations."""

import multiprocessing
import os
import signal
import threading


def follow_the_parent() -> None:
    """Leave Ctrl-C to the parent process, and exit when it does, even if it was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_the_parent, daemon=True).start()


def _exit_after_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
