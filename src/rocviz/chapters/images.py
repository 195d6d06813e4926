"""A lecturer's pictures, put inside the page so that it asks nothing of the network."""

import base64
import re
from pathlib import Path
from urllib.parse import unquote

from rocviz.chapters.files import inside
from rocviz.errors import InputError

_TYPES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp", "avif": "avif", "svg": "svg+xml"}


def inlined(address: str, folder: Path) -> str:
    """The data URL of a picture in the lesson's folder."""
    if address.startswith("data:image/"):
        return address
    if re.match(r"[a-z][a-z0-9+.-]+:|//", address, re.IGNORECASE):
        raise InputError(
            f"The page makes no outside requests. Save {address} in the lesson's folder and name the file."
        )
    name = unquote(address)
    kind = Path(name).suffix.lower().removeprefix(".")
    if kind not in _TYPES or "\0" in name:
        raise InputError(f"A picture must be one of {', '.join(_TYPES)}, not {name!r}.")
    path = inside(folder, name, "picture")
    try:
        return f"data:image/{_TYPES[kind]};base64,{base64.b64encode(path.read_bytes()).decode()}"
    except OSError as error:
        raise InputError(f"Cannot read the picture {name}: {error.strerror}.") from error
