import sys

from weather import mcp

if __name__ == "__main__":
    mcp.settings.port = int(sys.argv[1])
    mcp.run(transport="sse")
