"""The worker: loads one submission, then answers one case at a time.

Arguments: the file that defines the function and, if that is an adapter, each of the course's files.
"""

from __future__ import annotations

import builtins
import gc
import importlib
import os
import sys
import threading

from pathgrader import DRIVER_MODULE, Mismatch
from pathgrader.call_stack import block_signal, format_frames, install_signal_handler
from pathgrader.console import Console
from pathgrader.files import FileSystem
from pathgrader.layout import Layout
from pathgrader.loader import import_main_module
from pathgrader.recovery import Recovery
from pathgrader.terminal import replace_terminal
from pathgrader.transform import Transformer
from pathgrader.wire import Channel, Reader, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathgrader.adapter import AdapterMonitor

STACK_BYTES = int(os.environ["GRADER_STACK_BYTES"])
# What a call takes from the stack, with some to spare, when it passes through C.
FRAME_BYTES = 640
# Leaves room for the cause within the grader's limit on a message.
MAX_ERROR_LENGTH = 180


def allow_recursion(cells: int) -> None:
    # Since 3.11 a call from Python to Python takes no stack, so a large case may go as deep as it has cells.
    sys.setrecursionlimit(STACK_BYTES // FRAME_BYTES + (cells if sys.version_info >= (3, 11) else 0))


def describe_failed_statement(error: BaseException | None, recovery: Recovery) -> str:
    """The failed top-level statement or import that the case may depend on; empty if there is none."""
    if not recovery.failures:
        return ""
    from pathgrader.attribution import describe_cause

    return describe_cause(error, recovery.failures)


def describe_error(
    error: BaseException, recovery: Recovery, monitor: AdapterMonitor | None
) -> tuple[bytes, bytes]:
    if isinstance(error, MemoryError):
        return b"M", text("") + text(format_frames(error))
    tag, message = b"X", f"your code raised {type(error).__name__}"
    if isinstance(error, RecursionError):
        tag = b"O"
    elif monitor and monitor.is_course_error(error, recovery.failures):
        tag, message = b"E", f"{type(error).__name__}: {error}"
    elif isinstance(error, Mismatch):
        message = str(error)
    elif isinstance(error, EOFError):
        message += " after reading standard input, which is empty: the input is in the arguments"
    elif monitor and not monitor.has_student_frame(error):
        message = f"the course's adapter cannot use your code or its result: {type(error).__name__}: {error}"
    elif str(error):
        message += f": {error}"
    if cause := describe_failed_statement(error, recovery):
        message = f"{message:.{MAX_ERROR_LENGTH}} ({cause})"
    return tag, text(message) + text(format_frames(error))


def serve(source: str, *course_paths: str) -> None:
    monitor = None
    if course_paths:
        from pathgrader.adapter import AdapterMonitor

        monitor = AdapterMonitor(course_paths)
    driver = importlib.import_module(DRIVER_MODULE)
    channel = Channel()
    channel.send(b"H", install_signal_handler(channel.answers.fileno()))
    request = channel.receive()
    console = Console(Reader(request or bytes(4)).next())
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    main_file = os.path.abspath(source)
    layout = Layout(main_file)
    recovery = Recovery(Transformer(layout, driver.ENTRY_POINTS))
    replace_terminal(layout, recovery)
    os.chdir(layout.main_directory)
    FileSystem(layout).install_hooks()
    sys.argv = [os.path.basename(main_file)]
    # The collector would otherwise go over a large search's tuples again and again.
    gc.set_threshold(50_000)

    module, load_note = None, ""
    while request is not None:
        try:
            allow_recursion(len(request) // 4)
            if module is None:
                module = import_main_module(main_file, layout, recovery)
                load_note = describe_failed_statement(None, recovery)
                reply = b"R", b""
            else:
                if monitor:
                    monitor.begin_case()
                reply = b"A", driver.answer(module, Reader(request))
                # An answer carries no message, but the grader shows the output beside a wrong one.
                if load_note:
                    console.write(memoryview(f"[grader] {load_note}\n".encode(errors="replace")))
        except SystemExit as ending:
            console.end_case()
            os._exit(ending.code % 256 if isinstance(ending.code, int) else int(ending.code is not None))
        except BaseException as error:
            reply = describe_error(error, recovery, monitor)
        console.end_case()
        channel.send(*reply)
        request = channel.receive()
    os._exit(0)


if __name__ == "__main__":
    block_signal()
    threading.stack_size(STACK_BYTES)
    worker = threading.Thread(target=serve, args=sys.argv[1:])
    worker.start()
    threading.stack_size(0)
    worker.join()
