import gc
import threading
import weakref

from mjcalc.ui.garbage import collected_on_this_thread


class Knot:
    def __init__(self):
        self.itself = self


def test_what_another_thread_makes_due_is_collected_on_the_windows(qtbot):
    freed_on, kept = [], []
    with collected_on_this_thread():
        weakref.finalize(Knot(), lambda: freed_on.append(threading.current_thread()))
        busy = threading.Thread(target=lambda: kept.extend([] for _ in range(50_000)))
        busy.start()
        busy.join()
        qtbot.waitUntil(lambda: bool(freed_on))
    assert freed_on == [threading.main_thread()] and gc.isenabled()
