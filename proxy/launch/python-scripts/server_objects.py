"""Finds the server in a module and serves it over stdio, for every SDK's server classes."""

import re
import sys
from collections import namedtuple
from collections.abc import Awaitable
from types import FunctionType

USUAL_NAMES = ("mcp", "server", "app")
USUAL_FACTORY = re.compile(r"(create|make|build)_(mcp_)?(mcp|server|app)")

# `value` is a server, or an awaitable that gives one. `statement` is Python that would serve it.
Found = namedtuple("Found", "name value statement")


def is_low_level(value):
    return hasattr(type(value), "create_initialization_options")


def is_server(value):
    """Inspects the class, because a lazy proxy in the module may raise on any attribute."""
    kind = type(value)
    is_high_level = hasattr(kind, "run_stdio_async") or hasattr(kind, "list_tools")
    return hasattr(kind, "run") and (is_high_level or is_low_level(value))


def statement_for(expression, value):
    if not is_server(value):
        return None
    if not is_low_level(value):
        return f"{expression}.run()"
    return (
        f"asyncio.run(main()), where main() awaits {expression}.run(read, write,"
        f" {expression}.create_initialization_options()) inside"
        ' "async with mcp.server.stdio.stdio_server() as (read, write)"'
    )


def functions_without_arguments(module):
    return [
        name
        for name, value in vars(module).items()
        if type(value) is FunctionType
        and value.__module__ == module.__name__
        and value.__code__.co_argcount == len(value.__defaults__ or ())
    ]


def find_server(module, path, name):
    """With no name, takes a server with a usual name, the only server, or the only usual factory."""
    values = vars(module)
    servers = [key for key, value in values.items() if is_server(value)]
    functions = functions_without_arguments(module)
    chosen = name or choose(values, servers, functions)
    value = values.get(chosen)
    if chosen in servers:
        return Found(chosen, value, statement_for(chosen, value))
    if callable(value) and not is_web_app(value):
        made = value()
        return Found(f"{chosen}()", made, statement_for(f"{chosen}()", made))

    if servers:
        fix = "Name one of its servers: " + ", ".join(f"{path}:{key}" for key in servers)
    elif functions:
        fix = "If a function makes or runs the server, name that function: " + ", ".join(
            f"{path}:{key}" for key in functions[:5]
        )
    else:
        fix = "Name the file that makes the server, or assign the server to mcp at the top level."
    sys.exit(f"{path} has no MCP server named {name or 'mcp, server or app'}. {fix}")


def choose(values, servers, functions):
    usual = [key for key in USUAL_NAMES if key in servers]
    if usual or len({id(values[key]) for key in servers}) == 1:
        return (usual or servers)[0]
    factories = [key for key in functions if USUAL_FACTORY.fullmatch(key)]
    return factories[0] if len(factories) == 1 and not servers else None


def is_web_app(value):
    """An ASGI app, such as the one from `mcp.streamable_http_app()`, is callable but not a factory."""
    return hasattr(type(value), "routes")


def serve(found):
    if is_server(found.value) and not is_low_level(found.value):
        found.value.run()
    elif is_server(found.value) or isinstance(found.value, Awaitable):
        import asyncio

        asyncio.run(serve_in_loop(found))
    else:
        refuse(found.name, found.value)


async def serve_in_loop(found):
    """What an async factory opens, such as a pool, works only in the event loop that opened it."""
    server = await found.value if isinstance(found.value, Awaitable) else found.value
    if not is_server(server):
        refuse(found.name, server)
    elif is_low_level(server):
        from mcp.server.stdio import stdio_server

        async with stdio_server() as (read, write):
            await server.run(read, write, server.create_initialization_options())
    else:
        await server.run_stdio_async()


def refuse(name, value):
    # A function that returns nothing, such as main(), may have run the server itself.
    if value is not None:
        sys.exit(
            f"{name} returned a value of type {type(value).__name__}, which is not an MCP server."
            " Return the server from it, or name another function."
        )
