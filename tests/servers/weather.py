"""A FastMCP server with no main block."""

from mcp.server.fastmcp import FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("天气", instructions="查询城市天气。")


class Place(BaseModel):
    city: str = Field(description="城市名称")
    district: str | None = None


@mcp.tool()
def forecast(place: Place, days: int = 1) -> str:
    """查询天气预报。

    Args:
        place: 地点
        days: 天数
    """
    return f"{place.city}未来{days}天：晴"
