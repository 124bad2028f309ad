"""measured/judges.tsv: the weights of the three networks."""

import numpy as np

from hocak_lsp.errors import InputError
from hocak_lsp.model.network import Network
from hocak_lsp.model.speller import Judges
from hocak_lsp.text.tables import format_table, parse_number, parse_table

_NAME = "measured/judges.tsv"
_COLUMNS = "judge", "layer", "weights"


def format_judges(judges: Judges) -> str:
    rows = (
        (name, layer, " ".join(f"{weight:.4g}" for weight in row))
        for name, network in judges._asdict().items()
        if network.trained
        for layer, weights in network._asdict().items()
        for row in np.atleast_2d(weights).tolist()
    )
    return format_table("Generated: the weights of the networks, a row of a layer a line.", _COLUMNS, rows)


def parse_judges(text: str) -> Judges:
    layers: dict[str, dict[str, list[list[float]]]] = {}
    for judge, layer, weights in parse_table(text, _COLUMNS, _NAME):
        layers.setdefault(judge, {}).setdefault(layer, []).append([parse_number(w, _NAME) for w in weights.split()])
    try:
        networks = {judge: [np.array(given[n], np.float32) for n in Network._fields] for judge, given in layers.items()}
        return Judges(**{name: Network(hidden, out[0], linear[0]) for name, (hidden, out, linear) in networks.items()})
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{_NAME}: it is not whole; build the pack again from its sources") from error
