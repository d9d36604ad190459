"""A stand-in for a browser's push service, which checks each signature and decrypts each push.

It follows RFC 8291 and RFC 8292, and shares no code with the library that sends.
"""

import base64
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class PushService:
    def __init__(self):
        self.answers = []
        """For the next posts: a status, or "hang". After those, each gets 201."""
        self.posts = []
        self._private, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._private.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self._stopping = threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                service._take(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def subscription(self, device="device"):
        keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        return {"endpoint": f"{self.origin}/{device}", **keys}

    def told(self):
        return [(post["device"], post["message"]["kind"]) for post in self.posts]

    def _take(self, request):
        assert request.headers["Content-Encoding"] == "aes128gcm"
        assert int(request.headers["TTL"]) > 0
        body = request.rfile.read(int(request.headers["Content-Length"]))
        answer = self.answers.pop(0) if self.answers else 201
        signer, message = self._signer(request.headers["Authorization"]), self._decrypted(body)
        self.posts.append({"device": request.path[1:], "key": signer, "message": message})
        if answer == "hang":
            self._stopping.wait()
            return
        request.send_response(answer)
        request.send_header("Retry-After", "600")
        request.send_header("Location", f"{self.origin}/elsewhere")
        request.send_header("Content-Length", "0")
        request.end_headers()

    def _signer(self, authorization):
        fields = dict(part.strip().split("=", 1) for part in authorization[6:].split(","))
        signed, _, signature = fields["t"].rpartition(".")
        r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        key = point(decoded(fields["k"]))
        key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.split(".")[1]))
        assert authorization.startswith("vapid ")
        assert claims["aud"] == self.origin
        assert claims["exp"] > time.time()
        assert "localhost" not in claims["sub"]
        return fields["k"]

    def _decrypted(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._private.exchange(ec.ECDH(), point(sender))
        about = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, about).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])
