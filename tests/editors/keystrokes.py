"""What is typed into every editor, to show that completion takes no key that was meant as text.

Most of the words begin a longer Hoocąk word of the bundled pack, so a list is open when the Tab or Enter comes.
"""

AS_TEXT = "No\tName\nHana\t9\nI\tsaw\ta\twoman\n| Nina\t|\nxete\tbig\nHome\nhaja\nhižą \tp\t\n"
ORDINARY = 0.07
"""Seconds between keys, which is time enough for a list to open."""

_HOOCAK = "wąąkšik šųųk\n"
DOCUMENTS = [
    ("empty.txt", ""),
    ("empty.md", ""),
    ("lesson.txt", _HOOCAK),
    ("lesson.md", _HOOCAK),
    ("lesson.tex", _HOOCAK),
    ("lesson.html", f"<br>{_HOOCAK}"),
    ("lesson.sfm", f"\\xv {_HOOCAK}"),
    ("lesson.srt", f"1\n00:00:01,000 --> 00:00:02,000\n{_HOOCAK}"),
]
"""A file's name, and its text before the typing."""
NAMES = [name for name, _ in DOCUMENTS]
