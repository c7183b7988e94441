import asyncio

from mcp.server.mcpserver import MCPServer

mcp = MCPServer("raises")
RATES = {"北京": 21}


@mcp.tool()
async def price(city: str, wait: float = 0) -> int:
    """The price in a city."""
    await asyncio.sleep(wait)
    return RATES[city] * 2


if __name__ == "__main__":
    mcp.run()
