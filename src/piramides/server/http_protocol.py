"""Uvicorn's HTTP protocol, with the limit on headers that it lacks."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64 * 1024
_REFUSAL = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-length: 0\r\nconnection: close\r\n\r\n"
)


# Uvicorn has a setting for this only with its other parser, h11, which takes over three times as
# long for each request. With httptools it goes on storing a header of any size.
class BoundedHttp(HttpToolsProtocol):
    """Closes a connection whose address, headers or trailers are too long."""

    _bytes_outside_a_body = 0

    def data_received(self, data: bytes) -> None:
        # Fed in parts, so that a huge header is cut off even if it arrives in one read.
        for start in range(0, len(data), MAX_HEADER_BYTES):
            part = data[start : start + MAX_HEADER_BYTES]
            self._bytes_outside_a_body += len(part)
            super().data_received(part)
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            if self._bytes_outside_a_body >= MAX_HEADER_BYTES:
                self.transport.write(_REFUSAL)
                self.transport.close()
                return

    def on_headers_complete(self) -> None:
        self._bytes_outside_a_body = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_outside_a_body = 0
        super().on_body(body)
