"""Hover and translation in real Neovim, with the bundled pack."""

import pytest
from driving import wait_for, wait_until_equal
from test_neovim import neovim  # noqa: F401

FLOAT = "vim.iter(vim.api.nvim_list_wins()):find(function(w) return vim.api.nvim_win_get_config(w).relative ~= '' end)"
LINES = "vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(w), 0, -1, true)"
SHOWN = f"(function(w) return w and {LINES} or {{}} end)({FLOAT})"


@pytest.fixture
def pack():
    return None


def test_hover_and_an_english_words_action(neovim, tmp_path):  # noqa: F811
    neovim.open(tmp_path / "lesson.md", "hiraperes\n\ndogs\n")
    neovim.keys("K")
    wait_for(lambda: neovim.lua(SHOWN))
    assert neovim.lua(SHOWN)[:3] == [
        "hiraperes",
        "Meaning: know (verb), from hiperes",
        "Likely parts: hi‹ra›peres “know” with ‹ra› “you” inside",
    ]
    neovim.keys("G")
    neovim.choose_action("In Hoocąk: šųųk")
    wait_until_equal(neovim.lines, ["hiraperes", "", "šųųk"])
