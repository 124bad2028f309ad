from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.project.settings import Settings, parse_settings, read_settings

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("sent", "values"),
    [
        (None, {}),
        ({}, {}),
        ([], {}),
        ({"hocak": None}, {}),
        ({"hocak": []}, {}),
        ({"severity": "hint"}, {"severity": "hint"}),
        ({"hocak": {"severity": "hint"}, "pylsp": {}}, {"severity": "hint"}),
        ({"Severity": "Hint"}, {"severity": "hint"}),
        ({"pack": "", "spelling": None, "server": {"path": "x"}, "trace": {"server": "off"}}, {}),
        ({"completion": False, "languages": []}, {"completion": False, "languages": ()}),
        ({"languages": "EN"}, {"languages": ("en",)}),
        ({"languages": ["win", "en", "packs/fr"]}, {"languages": ("en", str(HERE / "packs/fr"))}),
        ({"pack": "mine"}, {"pack": HERE / "mine"}),
        ({"pack": "~/mine"}, {"pack": Path.home() / "mine"}),
    ],
)
def test_what_editors_send(sent, values):
    assert parse_settings(sent, "editor", HERE)[:2] == (values, [])


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"severty": "hint"}, "unknown setting 'severty'; did you mean 'severity'?"),
        ({"hocak-lsp": {"severity": "hint"}}, "unknown setting 'hocak-lsp'; did you mean 'hocak'?"),
        ({"zzz": 1}, "unknown setting 'zzz'; expected one of: strictness, languages"),
        ({"strictness": "stritc"}, "strictness cannot be 'stritc'; did you mean 'strict'?"),
        ({"severity": 2}, "severity cannot be 2; expected one of: error, warning"),
        ({"completion": "false"}, "completion cannot be 'false'; expected true or false"),
        ({"exclude": [1]}, "exclude cannot be [1]; expected a list of strings"),
        ({"exclude": ["!"]}, "exclude cannot be ['!']"),
        ({"pack": "mine"}, "pack cannot be 'mine'; with no workspace folder open"),
    ],
)
def test_a_mistake_is_named_and_costs_one_setting(wrong, message):
    values, [problem], *_ = parse_settings({**wrong, "spelling": "nebraska"}, "editor", None)
    assert values == {"spelling": "nebraska"}
    assert problem.startswith(f"editor: {message}")


@pytest.mark.parametrize("data", [b'\xef\xbb\xbfseverity = "hint"\r\n', b'[hocak]\nseverity = "hint"'])
def test_a_file_as_people_save_it(tmp_path, data):
    (tmp_path / "hocak.toml").write_bytes(data)
    assert read_settings(tmp_path / "hocak.toml")[:2] == ({"severity": "hint"}, [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\nseverity = hint", "line 2"), (b"# \xff", "not UTF-8"), (b"a = " + b"[" * 5000, "not valid TOML")],
    ids=["syntax", "encoding", "nesting"],
)
def test_a_broken_file_is_a_problem(tmp_path, data, cause):
    (tmp_path / "hocak.toml").write_bytes(data)
    values, [problem], *_ = read_settings(tmp_path / "hocak.toml")
    assert not values
    assert "hocak.toml" in problem and cause in problem


KEYS = st.sampled_from([*Settings.__dataclass_fields__, "hocak", "other"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("en~/\\[]z-a!\0", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(JSON | st.dictionaries(KEYS, JSON))
def test_any_json_gives_usable_settings(sent):
    assert isinstance(hash(Settings(**parse_settings(sent, "editor", HERE).values)), int)


def test_the_manual_lists_every_setting():
    manual = (HERE.parents[1] / "docs/settings.md").read_text(encoding="utf-8")
    assert [key for key in Settings.__dataclass_fields__ if f"| `{key}` |" not in manual] == []
