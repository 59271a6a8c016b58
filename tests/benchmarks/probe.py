"""One measured process. It starts as the real command does, and prints its figures as JSON.

Nothing is imported ahead of its need, so that launch and memory are the program's own.
"""

import sys
import time


def memory(field="VmRSS"):
    """In MiB."""
    with open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) for line in status if line.startswith(field)) / 1024


def report(figures):
    import json

    print(json.dumps(figures), flush=True)


def until_painted(app):
    window = next(each for each in app.topLevelWidgets() if each.isVisible())
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()
    return window, {"painted": time.monotonic(), "memory": memory()}


def bare():
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    app, window = QApplication([]), QMainWindow()
    window.setCentralWidget(QLabel("Bare"))
    window.resize(1366, 680)
    window.show()
    report(until_painted(app)[1])


def tracker(path, *tasks):
    from PySide6.QtWidgets import QApplication

    from gm_tracker.cli import main

    def instead_of_the_loop(app):
        sys.excepthook = sys.__excepthook__
        window, figures = until_painted(app)
        assert window.session.state.round
        if tasks:
            from tests.benchmarks.tasks import Tasks

            figures |= Tasks(window, memory).run(tasks)
        report(figures)
        window.close()
        return 0

    QApplication.exec = instead_of_the_loop
    assert main([path]) == 0


def roster(path, into):
    import io
    from contextlib import redirect_stdout

    from gm_tracker.cli import main

    with redirect_stdout(io.StringIO()):
        assert main(["import", path, "--game", "vault", "--into", into]) == 0
    report({"painted": time.monotonic(), "memory": memory("VmHWM")})


if __name__ == "__main__":
    {"bare": bare, "tracker": tracker, "roster": roster}[sys.argv[1]](*sys.argv[2:])
