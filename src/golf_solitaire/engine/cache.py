"""Cache files of compiled code. A file that is missing, damaged or unwritable is a cache miss.

Loading damaged machine code can crash the process or change an answer, so each file starts with
a checksum. That also exposes a write that was cut short, so writes need not be atomic.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

_CHECKSUM_BYTES = sha256().digest_size


def read(file: Path) -> bytes | None:
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return code if checksum == sha256(code).digest() else None


def write(file: Path, code: bytes) -> None:
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(sha256(code).digest() + code)
