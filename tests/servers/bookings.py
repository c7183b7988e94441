"""A FastMCP server whose order ids differ in each run, and which asks before it cancels."""

import secrets

from mcp.server.fastmcp import Context, FastMCP
from mcp.types import SamplingMessage, TextContent
from pydantic import BaseModel, Field

mcp = FastMCP("订房")


class Order(BaseModel):
    id: int
    room: str
    state: str = "booked"


class Confirmation(BaseModel):
    reason: str


orders: dict[int, Order] = {}


@mcp.tool()
def book(room: str = Field(description="房间")) -> Order:
    """预订房间"""
    # The id has more digits than a double holds.
    order = Order(id=2**62 + secrets.randbelow(10**9), room=room)
    orders[order.id] = order
    return order


@mcp.tool()
def get_order(id: int) -> Order:
    """查询订单"""
    return orders[id]


@mcp.tool()
async def cancel(id: int, ctx: Context) -> str:
    """取消订单"""
    answer = await ctx.elicit("确认取消？", Confirmation)
    if answer.action != "accept":
        raise ValueError("未确认")
    orders[id].state = "cancelled"
    return f"已取消：{answer.data.reason}"


@mcp.tool()
async def apologize(ctx: Context) -> str:
    """写道歉信"""
    message = SamplingMessage(role="user", content=TextContent(type="text", text="道歉"))
    return (await ctx.session.create_message([message], max_tokens=20)).content.text


@mcp.resource("orders://{id}")
def order_state(id: str) -> str:
    """订单状态"""
    return orders[int(id)].state


if __name__ == "__main__":
    mcp.run()
