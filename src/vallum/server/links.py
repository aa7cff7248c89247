"""Links with their QR codes."""

import segno

from vallum.tables.types.online import Link


def with_code(url: str) -> Link:
    rows = segno.make_qr(url, error="m").matrix
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return {"url": url, "size": len(rows), "path": "".join(squares)}
