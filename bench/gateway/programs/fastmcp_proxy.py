"""FastMCP's proxy: fastmcp_proxy.py PORT SERVERS.

By default it connects a new client for each request, and answers on an event stream.
Clients that are connected already, and plain JSON answers, are its cheapest settings.
"""

import asyncio
import json
import sys
from contextlib import AsyncExitStack

from fastmcp import Client, FastMCP
from fastmcp.client.transports import StdioTransport
from fastmcp.server import create_proxy


async def main(port: int, servers: dict[str, dict]) -> None:
    async with AsyncExitStack() as stack:
        proxies = {}
        for name, server in servers.items():
            transport = server.get("url") or StdioTransport(server["command"], server["args"])
            proxies[name] = create_proxy(await stack.enter_async_context(Client(transport)))

        if len(proxies) == 1:
            [gateway] = proxies.values()
        else:
            gateway = FastMCP("bench")
            for name, proxy in proxies.items():
                gateway.mount(proxy, namespace=name)

        await gateway.run_http_async(
            host="127.0.0.1",
            port=port,
            json_response=True,
            show_banner=False,
            log_level="critical",
            uvicorn_config={"access_log": False},
        )


asyncio.run(main(int(sys.argv[1]), json.loads(sys.argv[2])))
