"""Tiny ICC profiles, since real ones are large and not ours to hand out."""

import struct
from itertools import product

D50 = (0.9642, 1.0, 0.8249)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def xyz(*numbers):
    return b"XYZ \0\0\0\0" + fixed(*numbers)


def gamma(power):
    return b"curv" + struct.pack(">4xIH2x", 1, round(power * 256))


def profile(kind, tags):
    """`kind` is the class of device, its colour space and the space that it connects to."""
    tags = {b"wtpt": xyz(*D50), **tags}
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, content in tags.items():
        table += name + struct.pack(">II", start + len(body), len(content))
        body += content
    header = struct.pack(">I4xI12s12x4s28x", start + len(body), 0x02100000, kind, b"acsp")
    return (header + fixed(*D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def press(lightness, a, b):
    """A CMYK profile in which every ink but black prints this one colour."""
    colour, paper, black = (
        (round(lightness * 2.55), a + 128, b + 128),
        (255, 128, 128),
        (0, 128, 128),
    )
    corners = (
        black if k else colour if any(inks) else paper for *inks, k in product((0, 1), repeat=4)
    )
    grid, ramp = b"".join(map(bytes, corners)), bytes(range(256))
    table = b"mft1\0\0\0\0\4\3\2\0" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * 4 + grid + ramp * 3
    return profile(b"prtrCMYKLab ", {b"A2B0": table})


LINEAR_GREY = profile(b"mntrGRAYXYZ ", {b"kTRC": gamma(1)})
PROPHOTO = profile(
    b"mntrRGB XYZ ",
    {
        b"rXYZ": xyz(0.7977, 0.2880, 0),
        b"gXYZ": xyz(0.1352, 0.7119, 0),
        b"bXYZ": xyz(0.0313, 0.0001, 0.8249),
        **dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), gamma(1.8)),
    },
)
