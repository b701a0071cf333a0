"""A supervisor that is also a Python interpreter, and forks instead of starting one for each script.

usage: python fork-server.py LIBRARY DISK_FOLDER MEMORY_FOLDER

Limits, folders and replies are the C supervisor's, loaded as a library. This file only makes a forked process look
like a new `python script.py`. Only the seed of string hashes is shared between calls.
"""
import sys

del sys.path[0]
LOADED_AT_START = frozenset(sys.modules)

import atexit
import builtins
import ctypes
import gc
import io
import os
import _signal

# These modules are slow to import, and have no state that a fork would carry over: `random` seeds itself again.
PRELOADABLE = frozenset(
    "argparse bisect collections copy dataclasses decimal fractions functools heapq itertools json math operator "
    "random re statistics string typing".split()
)
# The number of this file's stack frames below a script's.
OWN_FRAMES = 5

scripts = {}


def prepare(script):
    """Compiles a script and preloads its imports, once. Returns its code and the names of the modules beside it."""
    status = os.stat(script)
    key = (script, status.st_ctime_ns, status.st_size)
    if key not in scripts:
        with open(script, "rb") as file:
            source = file.read()
        try:
            code = compile(source, script, "exec", dont_inherit=True)
        except Exception:
            code = source
        beside = {name.partition(".")[0] for name in os.listdir(folder_of(script)) if name.count(".") < 2}
        for name in PRELOADABLE.intersection(getattr(code, "co_names", ())) - beside:
            __import__(name)
        gc.freeze()
        scripts[key] = code, beside
    return scripts[key]


def folder_of(script):
    return os.path.dirname(os.path.realpath(script))


def reopen_streams():
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        old = getattr(sys, name)
        binary = open(number, "wb" if number else "rb", 0 if number and old.write_through else -1, closefd=False)
        new = io.TextIOWrapper(binary, old.encoding, old.errors, "\n", number == 2, old.write_through)
        new.mode = old.mode
        setattr(sys, name, new)
        setattr(sys, "__%s__" % name, new)


def exit_code_of(code, main):
    try:
        exec(compile(code, main.__file__, "exec") if isinstance(code, bytes) else code, main.__dict__)
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def exit_quickly(exit_code):
    """Exits without Python's slow teardown, unless an object has a finaliser that must run."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    left = gc.get_objects()
    if any(hasattr(kind, "__del__") and kind.__module__ != "_io" for kind in set(map(type, left))):
        return
    streams = [sys.stdout, sys.stderr] + [thing for thing in left if isinstance(thing, io.IOBase)]
    # Text streams come first, as they are flushed into the binary ones.
    for stream in sorted(streams, key=lambda stream: not isinstance(stream, io.TextIOBase)):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass
    os._exit(exit_code)


def run_script(arguments, code, beside):
    _signal.signal(_signal.SIGPIPE, _signal.SIG_IGN)
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)
    reopen_streams()
    sys.argv = arguments
    sys.path.insert(0, folder_of(arguments[0]))
    # A module beside the script comes before a standard one of its name.
    for name in beside - LOADED_AT_START:
        sys.modules.pop(name, None)
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__, main.__builtins__, main.__annotations__ = arguments[0], builtins, {}
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    exit_code = exit_code_of(code, main)
    exit_quickly(exit_code)
    return exit_code


def serve(library_file, disk_folder, memory_folder):
    """Serves requests. A forked process returns from here too, with its script's exit code."""
    library = ctypes.PyDLL(library_file)
    library.fork_server_next.restype = ctypes.POINTER(ctypes.c_char_p)
    library.fork_server_finish.restype = ctypes.c_bool
    folders = os.fsencode(disk_folder), os.fsencode(memory_folder)
    library.start_serving(*folders)
    while True:
        command = library.fork_server_next()
        if not command:
            return
        arguments = []
        while command[len(arguments) + 1] is not None:
            arguments.append(os.fsdecode(command[len(arguments) + 1]))
        script = prepare(arguments[0])
        pid = os.fork()
        if pid == 0:
            library.fork_server_enter()
            return run_script(arguments, *script)
        if not library.fork_server_finish(pid):
            return


# A script replaces this module, which must outlive that.
host = sys.modules["__main__"]
sys.exit(serve(*sys.argv[1:]))
