"""An nginx on loopback, with the very configuration that the manual gives."""

import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.hosting import eventually
from tests.processes import free_port
from tests.programs import program

HOSTING_PAGE = Path(__file__).parents[1] / "docs" / "server.md"


@contextmanager
def nginx_before(host, folder, https=False):
    """Yield its address for a server under /games/x. With `https`, it signs its own certificate."""
    nginx, port, tls = program("nginx", package="nginx"), free_port(), ""
    location = re.search(r"```nginx\n(location.*?)```", HOSTING_PAGE.read_text("utf-8"), re.S)[1]
    if https:
        making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out cert"
        command = [program("openssl", package="OpenSSL"), *making.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        tls = " ssl; ssl_certificate cert; ssl_certificate_key key"
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    location = location.replace("8315", str(host.port))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log access.log;"
        + "".join(f"{kind}_temp_path {folder};" for kind in kinds)
        + f"server {{ listen 127.0.0.1:{port}{tls}; {location} }} }}"
    )

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(is_listening)
            yield f"{'https' if https else 'http'}://127.0.0.1:{port}/games/x/"
        finally:
            process.terminate()
