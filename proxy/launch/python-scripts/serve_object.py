"""Starts a server that `python FILE` cannot: one that its file never runs, or that is in a package.

Usage: serve_object.py FILE OBJECT [ARGUMENT ...]. An OBJECT of - or an empty one means the usual
names, and __main__ means that the file runs itself.
"""

import os
import sys

HERE = os.path.dirname(os.path.realpath(__file__))
# With PYTHONSAFEPATH, Python does not put this folder on the import path itself.
sys.path.insert(0, HERE)
writes_no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
from import_layout import ImportLayout, note
from server_objects import find_server, serve

# Undo both changes, so that the server caches bytecode as usual and cannot import our modules.
sys.dont_write_bytecode = writes_no_bytecode
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != HERE]


def ignore_bytecode_under(project):
    """Python trusts cached bytecode if its source has the same size and mtime, in whole seconds."""
    from importlib.machinery import SourceFileLoader

    path_stats = SourceFileLoader.path_stats
    libraries = (sys.prefix + os.sep, sys.base_prefix + os.sep)

    def stats_unless_own(loader, path):
        is_library = "site-packages" in path or path.startswith(libraries)
        if path.startswith(project + os.sep) and not is_library:
            # A loader that has no stats neither reads nor writes the cache.
            raise OSError(path)
        return path_stats(loader, path)

    SourceFileLoader.path_stats = stats_unless_own


def print_without_our_frames(kind, error, trace):
    def is_ours(file):
        return file.startswith("<frozen ") or os.path.dirname(os.path.realpath(file)) == HERE

    while trace and is_ours(trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def has_main_block(path):
    with open(path, "rb") as file:
        return b"__main__" in file.read()


def note_missing_main_block(path, found):
    note(
        f"{os.path.basename(path)} has no main block, so mcp-inspect imported it and served {found.name}."
        " Run as a script, it exits without serving.",
        f'End the file with: if __name__ == "__main__": {found.statement}',
    )


def main():
    _, path, name, *arguments = sys.argv
    path = os.path.abspath(path)
    sys.argv = [path, *arguments]
    sys.excepthook = print_without_our_frames
    layout = ImportLayout(path)
    ignore_bytecode_under(layout.project)
    layout.apply()
    if name == "__main__":
        layout.run_as_main()
        return
    is_named = name not in ("", "-")
    found = find_server(layout.load(), path, name if is_named else None)
    if found.statement and not (is_named and has_main_block(path)):
        note_missing_main_block(path, found)
    serve(found)


if __name__ == "__main__":
    main()
