"""Imports point one way, as docs/architecture.md says."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "cli",
    "server",
    "project",
    "conversion",
    "documents",
    "completion",
    "checking",
    "lookup",
    "training",
    "packs",
    "markup",
    "office",
    "model",
    "text",
    "files",
    "errors",
]
DOOR = {"hocak_lsp.model.model", "hocak_lsp.model.word_forms"}
"""`Model`, and the part of it that has a module of its own."""


def module(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


PATHS = {module(path): path for path in (ROOT / "hocak_lsp").rglob("*.py")}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (name if (name := f"{node.module}.{a.name}") in PATHS else node.module for a in node.names)


IMPORTS = {name: set(imported(path)) for name, path in PATHS.items()}


def layer(name):
    return name.split(".")[1] if name.startswith("hocak_lsp.") else None


def test_imports_point_down():
    upward = [
        (name, other)
        for name, others in IMPORTS.items()
        for other in others
        if layer(name) in LAYERS and layer(other) and LAYERS.index(layer(other)) < LAYERS.index(layer(name))
    ]
    assert upward == []
    assert {layer(name) for name in PATHS} == {*LAYERS, "__main__", None}


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= set(PATHS)


@pytest.mark.parametrize(
    ("libraries", "barred"),
    [
        ({"pygls", "lsprotocol"}, set(LAYERS) - {"server"}),
        ({"os", "pathlib", "io", "hocak_lsp.files"}, {"model", "text"}),
        ({"os", "pathlib", "hocak_lsp.files", "numpy", "hocak_lsp.model.model"}, {"office"}),
        ({"pickle", "socket", "urllib.request", "http", "sklearn"}, set(LAYERS)),
    ],
    ids=["only the server knows LSP", "the models do no I/O", "office runs anywhere", "nothing is unpickled or sent"],
)
def test_libraries_stay_in_their_layers(libraries, barred):
    used = {(name, other) for name, others in IMPORTS.items() if layer(name) in barred for other in others}
    assert [(name, other) for name, other in used if {other, other.split(".")[0]} & libraries] == []


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which is Debian 12's, matches (?:…)*+ wrongly. It gets the equal (?>(?:…)*) right."""
    sources = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}
    assert [name for name, text in sources.items() if re.search(r"(?<!\\)\)[*+?]\+", text)] == []


def test_the_features_reach_the_model_by_one_door():
    features = ("conversion", "documents", "completion", "checking", "lookup")
    used = {other for name, others in IMPORTS.items() if layer(name) in features for other in others}
    assert {name for name in used if layer(name) == "model" and ".numeric." not in name} <= DOOR
    assert [name for name in PATHS if layer(name) in features and ".speller." in PATHS[name].read_text("utf-8")] == []
