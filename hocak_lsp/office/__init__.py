"""Word (.docx) and OpenDocument (.odt) files: their prose as plain text, and the same file with that text changed.

    file = OfficeFile(data, "essay.docx")    # from bytes; the format is told by what they hold
    file.text                                # a paragraph a line; `file.place(line)` says where one is
    file.edited([(line, start, end, text)])  # the bytes of a corrected copy; columns count code points
    file.rewritten(text)                     # the same, from a text in which a person has typed freely

The text has the body, with its tables and text boxes, and then the notes, headers and footers. A line break inside a
paragraph starts a line too, and a blank paragraph has none. In `rewritten`, each line is matched to the one it was:

- A changed line keeps the formatting of each letter. New letters take that of the letters beside them.
- An added line becomes a paragraph in the style of the one above it. One at the very end goes to the end of the body,
  and not into the last footer.
- A removed line's paragraph goes. It stays, without its text, if it holds more (a picture, a note, a bookmark) or is
  the last of its cell, box or document.
- So when a paragraph is split, joined or moved, the words that change paragraph lose their own bold or italics.

Bad input raises InputError. This package does no I/O and needs only the standard library, so it runs in a browser.
"""

from hocak_lsp.office.file import OfficeFile

__all__ = ["OfficeFile"]
