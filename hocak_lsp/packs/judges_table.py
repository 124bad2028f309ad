"""measured/judges.tsv: the weights of the three networks, a named feature a row, in any order."""

import re
from collections.abc import Iterator

import numpy as np

from hocak_lsp.errors import InputError
from hocak_lsp.model.network import Network
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.speller import Judges
from hocak_lsp.packs.unnamed_judges import named
from hocak_lsp.text.tables import format_table, parse_number, parse_table

_NAME = "measured/judges.tsv"
_COLUMNS = "judge", "feature", "mean", "linear", "weights"
_BIAS, _OUTPUT = "(bias)", "(output)"
_COMMENT = (
    "Generated: each feature's mean in training, its linear weight, and its weight in each hidden unit.\n"
    f"{_BIAS} and {_OUTPUT} are the hidden units' own. A feature with no row has no weight."
)
_UNNAMED_COLUMNS = "judge", "layer", "weights"
_UNNAMED_HEADER = re.compile(r"^[^#\n]*\blayer\b", re.IGNORECASE | re.MULTILINE)


def format_judges(judges: Judges) -> str:
    rows = ((judge, *row) for judge, network in judges._asdict().items() if network.trained for row in _rows(network))
    return format_table(_COMMENT, _COLUMNS, rows)


def parse_judges(text: str) -> Judges:
    """Also from the table of earlier releases, in which features have no names."""
    try:
        return Judges(**(_parse_unnamed(text) if _UNNAMED_HEADER.search(text) else _parse_named(text)))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{_NAME}: it is not whole; build the pack again from its sources") from error


def _rows(network: Network) -> Iterator[tuple[str, ...]]:
    def cell(numbers: Array) -> str:
        return " ".join(f"{number:.4g}" for number in np.atleast_1d(numbers).tolist())

    for name, *numbers in zip(network.names, network.means, network.linear, network.hidden, strict=True):
        yield name, *map(cell, numbers)
    yield _BIAS, "", "", cell(network.bias)
    yield _OUTPUT, "", "", cell(network.output)


def _parse_named(text: str) -> dict[str, Network]:
    judges: dict[str, dict[str, list[list[float]]]] = {}
    for judge, feature, *cells in parse_table(text, _COLUMNS, _NAME):
        if feature in judges.setdefault(judge, {}):
            raise InputError(f"{_NAME}: the {judge} has two rows for '{feature}'")
        judges[judge][feature] = list(map(_numbers, cells))
    return {judge: _network(rows) for judge, rows in judges.items()}


def _network(rows: dict[str, list[list[float]]]) -> Network:
    (*_, bias), (*_, output) = rows.pop(_BIAS), rows.pop(_OUTPUT)
    means, linear, hidden = (np.array(column, np.float32) for column in zip(*rows.values(), strict=True))
    # Each reshape fails unless every row has the right number of weights.
    return Network(
        tuple(rows),
        means.reshape(len(rows)),
        linear.reshape(len(rows)),
        hidden.reshape(len(rows), len(output)),
        np.array(bias, np.float32).reshape(len(output)),
        np.array(output, np.float32),
    )


def _parse_unnamed(text: str) -> dict[str, Network]:
    judges: dict[str, dict[str, list[list[float]]]] = {}
    for judge, layer, weights in parse_table(text, _UNNAMED_COLUMNS, _NAME):
        judges.setdefault(judge, {}).setdefault(layer, []).append(_numbers(weights))
    return {
        judge: named(judge, **{layer: np.array(rows, np.float32) for layer, rows in layers.items()})
        for judge, layers in judges.items()
    }


def _numbers(cell: str) -> list[float]:
    return [parse_number(number, _NAME) for number in cell.split()]
