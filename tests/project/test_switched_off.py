import pytest

from hocak_lsp.errors import InputError
from hocak_lsp.project import Projects
from hocak_lsp.project.switches import switch_off, switch_on, switches_file


@pytest.fixture
def is_off(tiny_pack):
    return lambda path: Projects(tiny_pack).resolve(path, None).excludes(path)


def save(data):
    switches_file().parent.mkdir(parents=True)
    switches_file().write_bytes(data)


def test_a_folder_is_off_under_each_of_its_names(is_off, tmp_path):
    (tmp_path / "Hoocąk").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "Hoocąk")
    switch_off(tmp_path / "link")
    names = ["link/a.txt", "Hoocąk/b/a.txt", "Hooca\u0328k/a.txt", "x/../link/a.txt", "Hoocąk 2/a.txt"]
    assert [is_off(tmp_path / name) for name in names] == [True, True, True, True, False]


def test_a_list_as_people_save_it_keeps_its_other_lines(is_off, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    save(f'\ufeff# mine\r\n\r\n "{tmp_path / "a"}" \r\n~/b/\r\n{tmp_path / "b" / "x.txt"}'.encode())
    assert is_off(tmp_path / "a/x.txt") and is_off(tmp_path / "b/y.txt")
    assert switch_on(tmp_path / "b/x.txt") == [tmp_path / "b/x.txt", tmp_path / "b"]
    for _ in range(2):
        switch_off(tmp_path / "c")
    lines = switches_file().read_text(encoding="utf-8").splitlines()
    assert lines == ["# mine", "", f' "{tmp_path / "a"}" ', str(tmp_path / "c")]


def test_a_list_that_cannot_be_read_is_a_problem_and_is_not_overwritten(tiny_pack, tmp_path):
    save(data := str(tmp_path).encode("utf-16"))
    [problem] = Projects(tiny_pack).resolve(None, None).problems
    assert "switched-off.txt" in problem and "UTF-16" in problem
    with pytest.raises(InputError, match="UTF-16"):
        switch_off(tmp_path / "a")
    assert switches_file().read_bytes() == data


def test_a_name_with_a_line_break_cannot_switch_off_another(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        switch_off(tmp_path / "a\nb")


@pytest.mark.parametrize(("name", "asked"), [("hocak.toml", True), ("hocak-words.txt", True), ("other.txt", False)])
def test_only_a_projects_own_files_ask_for_its_check(tiny_pack, tmp_path, name, asked):
    save(b"")
    (mine := switches_file().with_name("hocak-words.txt")).touch()
    (tmp_path / name).touch()
    assert Projects(tiny_pack).resolve(tmp_path / "a/x.txt", None).asked == asked
    assert not Projects(tiny_pack).resolve(mine.with_name("x.txt"), None).asked
