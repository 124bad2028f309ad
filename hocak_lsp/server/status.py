"""Whether a document is checked and, if not, why and what to do: for the `hocak/status` notification and messages."""

from typing import Literal, NamedTuple

from hocak_lsp.project.dictionary import DICTIONARY_FILE
from hocak_lsp.project.settings import SETTINGS_FILE

State = Literal["checked", "silent", "switched-off", "disabled", "excluded", "refused"]


class Status(NamedTuple):
    state: State
    message: str
    """One plain sentence."""

    @classmethod
    def unchecked(cls, state: State, reason: str) -> "Status":
        return cls(state, f"This document is not checked: {reason}.")


CHECKED = Status("checked", "Spelling is being checked.")
SILENT = Status(
    "silent",
    "No Hoocąk was found in this document, so nothing is flagged; "
    f"to have it checked anyway, put a {SETTINGS_FILE} or {DICTIONARY_FILE} in its folder.",
)
PHANTOM = Status.unchecked("excluded", "it is an old version of a file, or a panel of the editor")
SWITCHED_OFF = Status.unchecked("switched-off", "checking is switched off until you close it or switch it on again")
PREPARING = Status.unchecked("refused", "its pack is being compiled, and it will be checked as soon as that is done")
