"""Reads and writes PNG files of 8-bit RGB or RGBA, as the format's specification describes them."""

import struct
import zlib

import numpy as np

SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOUR_TYPES = {1: 0, 3: 2, 4: 6}  # by the count of channels


def chunks_of(data):
    """The content of each kind of chunk, joined where there are several."""
    assert data.startswith(SIGNATURE)
    chunks = {}
    start = len(SIGNATURE)
    while start < len(data):
        size, kind = struct.unpack_from(">I4s", data, start)
        content, checksum = struct.unpack_from(f">{size}sI", data, start + 8)
        assert zlib.crc32(kind + content) == checksum
        chunks[kind] = chunks.get(kind, b"") + content
        start += 8 + size + 4
    assert b"IEND" in chunks
    return chunks


def paeth(left, above, corner):
    """Whichever of the three is nearest to left + above - corner. The first wins a tie."""
    candidates = np.stack([left, above, corner])
    nearest = np.abs(left + above - corner - candidates).argmin(axis=0)
    return np.choose(nearest, candidates)


def unfiltered(filters, differences):
    """Each row holds differences from a guess, which its filter makes from the pixels before."""
    height, width, channels = differences.shape
    padded = np.zeros((height + 1, width + 1, channels), int)  # with zeros above and to the left

    # No pixel depends on another of its own diagonal, so each diagonal is done at once.
    for diagonal in range(height + width - 1):
        rows = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        columns = diagonal - rows
        left = padded[rows + 1, columns]
        above = padded[rows, columns + 1]
        corner = padded[rows, columns]

        guesses = [0, left, above, (left + above) // 2, paeth(left, above, corner)]
        guess = np.choose(filters[rows, None], guesses)
        padded[rows + 1, columns + 1] = (guess + differences[rows, columns]) % 256
    return padded[1:, 1:]


def decode_png(data):
    """An array of rows, from the top, of (red, green, blue) and perhaps alpha."""
    chunks = chunks_of(data)
    width, height, bits, colour_type, *methods = struct.unpack(">II5B", chunks[b"IHDR"])
    assert (bits, methods) == (8, [0, 0, 0]), "8 bits, not interlaced"
    channels = {2: 3, 6: 4}[colour_type]

    rows = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8)
    rows = rows.reshape(height, 1 + width * channels)
    return unfiltered(rows[:, 0], rows[:, 1:].reshape(height, width, channels))


def read_png(path):
    return decode_png(path.read_bytes())


def png(rows):
    """The file of those rows of pixels, each a grey, RGB or RGBA."""
    pixels = np.atleast_3d(np.asarray(rows, np.uint8))
    height, width, channels = pixels.shape

    def chunk(kind, content):
        return (
            struct.pack(">I", len(content))
            + kind
            + content
            + struct.pack(">I", zlib.crc32(kind + content))
        )

    heading = struct.pack(">II5B", width, height, 8, COLOUR_TYPES[channels], 0, 0, 0)
    unfiltered_rows = b"".join(b"\0" + row.tobytes() for row in pixels)
    return (
        SIGNATURE
        + chunk(b"IHDR", heading)
        + chunk(b"IDAT", zlib.compress(unfiltered_rows))
        + chunk(b"IEND", b"")
    )


RED_DOT = png([[(255, 0, 0)]])
