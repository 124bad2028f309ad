"""The zip archive that holds a document's parts. Only the parts with prose are unpacked; the rest is copied packed."""

import zlib
from collections.abc import Mapping
from copy import copy
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from hocak_lsp.errors import InputError

MAX_BYTES = 64_000_000
"""Of the file, and of the XML that is read from it."""
MAX_UNPACKED = 256_000_000
MAX_MEMBERS = 10_000
MAX_TAGS = 3_000_000

ENCRYPTED = "encrypted with a password; save a copy without one"
NOT_A_DOCUMENT = "not a Word or OpenDocument text"

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
"""How both a .doc and an encrypted .docx begin."""
_MEMBER, _DIRECTORY_ENTRY = b"PK\3\4", b"PK\1\2"
_BROKEN = "damaged: its zip archive is cut short or broken"
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Archive:
    def __init__(self, data: bytes) -> None:
        _admit(data)
        self._data = data
        self._unpacked = self._tags = 0
        try:
            self._zip = ZipFile(BytesIO(data))
        except _ZIP_ERRORS:
            raise InputError(_BROKEN) from None
        members = self._zip.infolist()
        # Word ignores the case of a part's name.
        self._members = {member.filename.lower(): member for member in members}
        if any(member.header_offset < 0 or not data.startswith(_MEMBER, member.header_offset) for member in members):
            raise InputError(_BROKEN)
        if len(self._members) < len(members):
            raise InputError("damaged: it has two parts of one name")
        if any(member.flag_bits & 1 for member in members):
            raise InputError(ENCRYPTED)
        _limit(sum(member.file_size for member in members), MAX_UNPACKED, "it unpacks to")

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        if not (member := self._members.get(name.lower())):
            raise InputError(f"damaged: its part {name} is missing")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(f"damaged: its part {name} is packed in a way that the format does not allow")
        self._unpacked += member.file_size
        _limit(self._unpacked, MAX_BYTES, "its text and formatting unpack to")
        try:
            with self._zip.open(member) as stream:
                # Asked for all, zipfile would unpack far past a size that is falsely stated.
                xml = stream.read(member.file_size + 1)
        except _ZIP_ERRORS:
            raise InputError(f"damaged: its part {name} cannot be unpacked") from None
        self._tags += xml.count(b"<")
        if self._tags > MAX_TAGS:
            raise InputError(f"too large: the limit is {MAX_TAGS:,} XML tags")
        return xml

    def replacing(self, parts: Mapping[str, bytes]) -> bytes:
        """The archive with these parts changed. Members keep their order and dates."""
        changed = {name.lower(): data for name, data in parts.items()}
        members = sorted(self._members.values(), key=lambda member: member.header_offset)
        ends = [member.header_offset for member in members[1:]] + [self._zip.start_dir]
        out = BytesIO()
        with ZipFile(out, "w") as new:
            new.comment = self._zip.comment
            for member, end in zip(map(copy, members), ends, strict=True):
                if (data := changed.get(member.filename.lower())) is not None:
                    member.extra = b""  # It may state the old size.
                    new.writestr(member, data)
                else:  # zipfile has no call that copies a member without unpacking it.
                    start, member.header_offset = member.header_offset, out.tell()
                    out.write(self._data[start:end])
                    new.filelist.append(member)
                    new.start_dir = out.tell()
        return out.getvalue()


def _admit(data: bytes) -> None:
    _limit(len(data), MAX_BYTES, "it has")
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(ENCRYPTED)
        raise InputError("in Word's old .doc format; save it as .docx")
    if not data:
        raise InputError("an empty file, with no document in it")
    if not data.startswith(b"PK"):
        raise InputError(f"{NOT_A_DOCUMENT}, or damaged; open it in a word processor and save it as .docx or .odt")
    if data.count(_DIRECTORY_ENTRY) > MAX_MEMBERS:
        raise InputError(f"too large: the limit is {MAX_MEMBERS:,} parts")


def _limit(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(f"too large: {what} {size:,} bytes, and the limit is {limit:,}")
