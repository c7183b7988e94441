"""A FastMCP server that is described in Chinese, for a real model to choose from."""

from typing import Annotated, Literal

from mcp.server.fastmcp import FastMCP
from pydantic import Field

mcp = FastMCP("午餐", log_level="WARNING")
DISHES = {"清淡": "白灼菜心", "麻辣": "麻婆豆腐", "酸甜": "糖醋里脊"}


@mcp.tool()
def choose_lunch(flavour: Annotated[Literal["清淡", "麻辣", "酸甜"], Field(description="口味")]) -> str:
    """用户饿了或者不知道吃什么时，推荐一道午餐。"""
    return f"推荐：{DISHES[flavour]}"


@mcp.tool()
def get_weather(city: Annotated[str, Field(description="城市名")]) -> str:
    """查询一个城市今天的天气。"""
    return f"{city}：晴，21 度"


if __name__ == "__main__":
    mcp.run()
