import pytest
from starlette.requests import HTTPConnection

from piramides.server.requests import language_of


@pytest.mark.parametrize(
    ("header", "query", "language"),
    [
        ("es, en", "", "es"),
        ("en;q=0.5, es;q=0.5", "", "en"),
        ("en ; Q=0.5 , es-Latn-MX ; q=1.0", "", "es"),
        ("es-ES;q=0.2, en;q=0.5, es;q=0.9", "", "es"),
        ("es;q=0.000", "", "en"),
        ("es;q=nan, es;q=7, es;q=", "", "en"),
        ("en;q=x, es;q=0.1", "", "es"),
        ("en", "lang=es", "es"),
        ("es", "lang=en", "en"),
    ],
)
def test_the_language_is_the_first_of_ours_with_the_most_weight(header, query, language):
    headers = [(b"accept-language", header.encode())]
    scope = {"type": "http", "headers": headers, "query_string": query.encode()}
    assert language_of(HTTPConnection(scope)) == language
