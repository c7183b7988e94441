"""A host, as the Python SDK makes one. It takes a URL or a command, and prints the sum that it gets."""

import asyncio
import os
import sys

from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamablehttp_client


def transport(first, *args):
    if not first.startswith("http"):
        return stdio_client(StdioServerParameters(command=first, args=list(args), env=dict(os.environ)))
    return sse_client(first) if first.endswith("/sse") else streamablehttp_client(first)


async def main():
    async with transport(*sys.argv[1:]) as (read, write, *_), ClientSession(read, write) as session:
        await session.initialize()
        await session.send_ping()
        await session.list_tools()
        print((await session.call_tool("add", {"b": 2.0, "a": 1})).content[0].text)


asyncio.run(main())
