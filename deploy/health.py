"""The image's health check: fail unless the server in this container says that it is well."""

import os
import sys
from http.client import HTTPConnection

port = os.environ.get("PIRAMIDES_PORT") or os.environ["PORT"]
server = HTTPConnection("localhost", int(port), timeout=12)
try:
    server.request("GET", "/healthz")
    reply = server.getresponse()
except OSError as error:
    sys.exit(f"No answer on port {port}: {error}")
if reply.status != 200:
    sys.exit(f"{reply.status} {reply.read().decode()}")
