"""As much of orjson as the server uses. It has no build for a browser."""

import json
import os

_PLACEHOLDER = os.urandom(16).hex()


class Fragment:
    """JSON that is already encoded."""

    def __init__(self, contents):
        self.contents = contents


def dumps(value, default=None):
    fragments = []

    def other(item):
        if not isinstance(item, Fragment):
            return default(item)
        fragments.append(item.contents)
        return _PLACEHOLDER

    parts = json.dumps(value, separators=(",", ":"), default=other).encode().split(f'"{_PLACEHOLDER}"'.encode())
    return b"".join(part + fragment for part, fragment in zip(parts, [*fragments, b""], strict=True))
