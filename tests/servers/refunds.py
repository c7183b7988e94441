"""A FastMCP server that logs, reports progress and elicits."""

from mcp.server.fastmcp import Context, FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("退款")


class Confirmation(BaseModel):
    reason: str = Field(description="退款原因")
    notify: bool = True


@mcp.tool()
async def refund(ctx: Context) -> str:
    await ctx.warning("正在核对订单")
    await ctx.report_progress(1, 3, "等待确认")
    answer = await ctx.elicit("确认退款？", Confirmation)
    return f"已退款：{answer.data.reason} {answer.data.notify}"
