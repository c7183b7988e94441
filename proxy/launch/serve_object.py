"""Serves, over stdio, a server that a file defines but never runs, or that is part of a package.

Usage: serve_object.py FILE OBJECT [ARGUMENT ...]. An OBJECT of - or an empty one means the usual
names, and __main__ means that the file runs itself.
"""

import importlib.util
import inspect
import os
import runpy
import sys

USUAL_NAMES = ("mcp", "server", "app")


def importable_name(path):
    """The file's dotted name, after putting its outermost package, if any, on the path."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.basename(folder):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    if "." in name:
        sys.path.insert(0, folder)
        # As for a script, the modules beside it can be imported by their bare names.
        sys.path.append(os.path.dirname(path))
    return name


def load(path):
    name = importable_name(path)
    if "." in name:
        return importlib.import_module(name)
    # A file named mcp.py must not stand in for the package that it imports.
    if name in sys.modules or name in ("mcp", "fastmcp"):
        name = "mcp_inspect_target"
    else:
        sys.path.insert(0, os.path.dirname(path))
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def is_server(value):
    is_instance = not inspect.ismodule(value) and not inspect.isclass(value)
    return is_instance and hasattr(value, "run") and hasattr(value, "list_tools")


def find_server(module, path, name):
    servers = {key: value for key, value in vars(module).items() if is_server(value)}
    if inspect.isfunction(getattr(module, name, None)):
        return getattr(module, name)()
    for candidate in [name] if name else USUAL_NAMES:
        if candidate in servers:
            return servers[candidate]
    if not name and len(servers) == 1:
        return next(iter(servers.values()))
    wanted = name or "mcp, server or app"
    if servers:
        fix = "Name one of its servers: " + ", ".join(f"{path}:{key}" for key in servers)
    else:
        fix = 'Define one at the top level, such as mcp = FastMCP("name")'
    sys.exit(f"{path} has no MCP server named {wanted}. {fix}")


async def serve_low_level(server):
    from mcp.server.stdio import stdio_server

    async with stdio_server() as (read, write):
        await server.run(read, write, server.create_initialization_options())


def main():
    _, path, name, *arguments = sys.argv
    sys.argv = [path, *arguments]
    if name == "__main__":
        runpy.run_module(importable_name(path), run_name=name, alter_sys=True)
        return
    server = find_server(load(path), path, "" if name == "-" else name)
    if hasattr(server, "create_initialization_options"):
        import anyio

        anyio.run(serve_low_level, server)
    else:
        server.run()


main()
