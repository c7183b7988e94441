"""Tools whose parameters are the models and annotations that pydantic users write."""

import datetime
import decimal
import enum
import uuid
from typing import Annotated, Any, Literal

from mcp.server.fastmcp import FastMCP
from pydantic import AnyUrl, Base64Bytes, BaseModel, Field

mcp = FastMCP("models")


class Color(str, enum.Enum):
    red = "red"
    green = "green"


class Level(enum.IntEnum):
    low = 1
    high = 2


class Address(BaseModel):
    city: str = Field(min_length=2)
    zip: str | None = Field(default=None, pattern=r"^\d{6}$")


class Cat(BaseModel):
    kind: Literal["cat"] = "cat"
    lives: int = Field(ge=1, le=9)


class Dog(BaseModel):
    kind: Literal["dog"] = "dog"
    tricks: list[str] = []


class Dir(BaseModel):
    name: str
    kids: list["Dir"] = []
    parent: "Dir | None" = None


@mcp.tool()
def scalars(
    day: datetime.date,
    moment: datetime.datetime,
    at: datetime.time,
    took: datetime.timedelta,
    price: decimal.Decimal,
    ident: uuid.UUID,
    link: AnyUrl,
    file: Base64Bytes,
    ratio: Annotated[float, Field(gt=0, lt=1)],
    color: Color = Color.red,
    level: Level | None = None,
    mode: Literal["a", "b", 3] = "a",
    old: Annotated[bool, Field(deprecated=True)] = False,
) -> str:
    return "valid"


@mcp.tool()
def containers(
    key: int | str,
    counts: dict[str, int],
    point: tuple[float, float, str],
    colors: set[Color],
    anything: Any,
    loose: dict,
    nested: dict[str, list[Address]],
    tags: list[str] | None = None,
) -> str:
    return "valid"


@mcp.tool()
def models(
    pet: Annotated[Cat | Dog, Field(discriminator="kind")],
    tree: Dir,
    pets: list[Cat | Dog],
    billing: Address | None = None,
) -> str:
    return "valid"
