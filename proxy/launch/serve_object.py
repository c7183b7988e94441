"""Serves, over stdio, a server that a file defines but never runs.

Usage: serve_object.py FILE OBJECT [ARGUMENT ...], where an empty OBJECT means the usual names.
"""

import importlib.util
import inspect
import os
import sys

USUAL_NAMES = ("mcp", "server", "app")


def load(path):
    name = os.path.splitext(os.path.basename(path))[0]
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
    server = find_server(load(path), path, name)
    if hasattr(server, "create_initialization_options"):
        import anyio

        anyio.run(serve_low_level, server)
    else:
        server.run()


main()
