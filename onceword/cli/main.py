"""The command as a process of its own, which is free to tune the interpreter and to end at once.

It imports little, because a Ctrl-C before `run` gives a traceback.
"""

import _thread
import gc
import os
import signal
import sys
import time

_INTERRUPTED = 130
_SECONDS_TO_TIDY_UP = 1


def run() -> None:
    # ortools loads numpy, whose idle threads would spin, and pandas, whose many objects the
    # collector would walk again and again, and once more at exit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(400_000)
    interrupt = _Interrupt()
    try:
        try:
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, interrupt.hear)
            from onceword.cli.commands import main

            main(prog_name="onceword")
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Nothing is left to interrupt.
    finally:
        if interrupt.is_heard:  # Whichever error a library has made of it.
            interrupt.end()
        gc.freeze()


class _Interrupt:
    """Ctrl-C gives the command a moment to tidy up, and then ends it, whatever it is doing.

    A `KeyboardInterrupt` alone is not enough: a finaliser or an import may swallow it.
    """

    def __init__(self) -> None:
        self.is_heard = False
        self._ending = _thread.allocate_lock()

    def hear(self, *_: object) -> None:
        if not self.is_heard:
            self.is_heard = True
            sys.unraisablehook = lambda _: None
            # `threading` takes locks, which the interrupted code may hold.
            _thread.start_new_thread(self.end, (_SECONDS_TO_TIDY_UP,))
            raise KeyboardInterrupt

    def end(self, after: float = 0) -> None:
        time.sleep(after)
        self._ending.acquire()
        try:
            if children := getattr(sys.modules.get("multiprocessing"), "active_children", None):
                for worker in children():
                    worker.kill()
            os.write(2, b"\nInterrupted.\n")
        finally:
            os._exit(_INTERRUPTED)
