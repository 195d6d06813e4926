"""Signs a picture with a digest of itself, so that rocviz replaces only its own, unedited pictures."""

import hashlib
import re
import zlib

_SIGNATURE = re.compile(rb"rocviz picture [0-9a-f]{16}")


def _comment(kind: str, text: bytes) -> bytes:
    if kind == "png":
        chunk = b"tEXtSoftware\0" + text
        return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    before, after = {"svg": (b"<!--", b"-->"), "pdf": (b"%", b"\n"), "gif": (b"!\xfe%c" % len(text), b"\0")}[kind]
    return before + text + after


def signed(kind: str, picture: bytes) -> bytes:
    """The picture with a comment before its last element, where that moves nothing that the file points to."""
    at = picture.rfind({"svg": b"</svg>", "png": b"\0\0\0\0IEND", "pdf": b"startxref", "gif": b";"}[kind])
    signature = b"rocviz picture " + hashlib.sha256(picture).hexdigest()[:16].encode()
    return picture[:at] + _comment(kind, signature) + picture[at:]


def is_signed(kind: str, data: bytes) -> bool:
    found = _SIGNATURE.findall(data)
    return bool(found) and signed(kind, data.replace(_comment(kind, found[-1]), b"")) == data
