"""What the editors' files repeat of the server must stay in step with it. These tests need no editor."""

import json
import re
import tomllib
from dataclasses import asdict

import pytest
from driving import EDITORS

from hocak_lsp import __version__
from hocak_lsp.markup import KINDS, kind_of
from hocak_lsp.project.settings import Settings, choices, parse_settings
from hocak_lsp.server.commands import COMMANDS


def read(name):
    return (EDITORS / name).read_text(encoding="utf-8")


# Data files are for the command line, or come as plain text and are known by their suffixes.
PROSE = set(KINDS) - {"table", "usfm", "xml"}
MANIFEST = json.loads(read("vscode/package.json"))
SETTINGS = {
    name.removeprefix("hocak."): schema
    for name, schema in MANIFEST["contributes"]["configuration"]["properties"].items()
    if name != "hocak.server.path"
}


def test_the_extension_has_the_servers_version():
    assert MANIFEST["version"] == __version__


def test_the_extension_has_every_setting_with_its_default():
    assert SETTINGS.keys() == asdict(Settings()).keys()
    layer = parse_settings({key: schema["default"] for key, schema in SETTINGS.items()}, "package.json", None)
    assert (Settings(**layer.values), layer.problems) == (Settings(), [])


@pytest.mark.parametrize("key", ["strictness", "severity"])
def test_the_extension_offers_every_choice(key):
    assert tuple(SETTINGS[key]["enum"]) == choices(key)


def test_the_extension_calls_the_servers_commands_and_takes_none_of_their_names():
    assert not {command["command"] for command in MANIFEST["contributes"]["commands"]} & COMMANDS.keys()
    source = read("vscode/src/commands.ts") + read("vscode/src/extension.ts")
    assert set(re.findall(r'(?:execute\(|onDocument\(current,)\s*"([\w.]+)"', source)) <= COMMANDS.keys()


def test_a_workspace_cannot_switch_recording_on():
    assert SETTINGS["record"]["scope"] == "application"


def test_the_extension_changes_no_default_of_completion():
    changed = {key for defaults in MANIFEST["contributes"]["configurationDefaults"].values() for key in defaults}
    assert changed == {"editor.unicodeHighlight.allowedCharacters"}


def test_the_extension_offers_every_spelling_system():
    tables = {table.stem for table in (EDITORS.parent / "data/hoocak/systems").glob("*.tsv")}
    assert set(re.findall(r'system: "([\w-]+)"', read("vscode/src/commands.ts"))) == {"auto", "plain", *tables}


def test_the_extension_labels_the_experimental_systems():
    labelled = re.findall(r'system: "([\w-]+)", label: "[^"]*experimental', read("vscode/src/commands.ts"))
    assert set(labelled) == set(tomllib.loads(read("../data/hoocak/language.toml"))["experimental"])


def test_the_server_knows_each_language_that_is_sent_to_it():
    vscode = [event.removeprefix("onLanguage:") for event in MANIFEST["activationEvents"]]
    neovim = re.findall(r'"([\w.]+)"', re.search(r"filetypes = \{[^}]*\}", read("neovim/hocak.lua"))[0])
    for languages in (vscode, neovim):
        assert {kind_of("untitled", language) for language in languages} == PROSE


def test_helix_sends_every_kind_of_document():
    languages = tomllib.loads(read("helix/languages.toml"))["language"]
    kinds = {kind_of(f"a.{suffix}", each["name"]) for each in languages for suffix in each.get("file-types", ["any"])}
    assert kinds == PROSE


def test_the_lock_file_names_no_registry():
    packages = json.loads(read("vscode/package-lock.json"))["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_the_page_has_the_readmes_statement_of_how_far_to_trust_it():
    section = " ".join(read("../README.md").partition("## How far to trust it")[2].split())
    assert re.search(r"\*\*(.+?)\*\*", section)[1] in read("web/public/index.html")


def test_the_page_runs_the_pygls_that_the_server_is_pinned_to():
    [pinned] = (name for name in tomllib.loads(read("../pyproject.toml"))["project"]["dependencies"] if "pygls" in name)
    assert pinned in read("web/python/requirements.txt").splitlines()


def test_the_pages_lock_file_names_no_registry():
    assert '"resolved"' not in read("web/package-lock.json")
