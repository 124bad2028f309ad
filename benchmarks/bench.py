"""What the commands share: their options, the pack that is built without the test text, and a cache of results.

Whatever is kept in .work/ is kept with a digest of the files that it came from, so it is never stale.
"""

import argparse
import hashlib
import json
import multiprocessing
import os
import runpy
import shutil
import subprocess
import sysconfig
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import hocak_lsp

HERE = Path(__file__).parent
WORK = HERE / ".work"
PACKAGE = Path(hocak_lsp.__file__).parent
PROGRAM = str(Path(sysconfig.get_path("scripts"), "hocak-lsp"))


class Bench(argparse.Namespace):
    """A command's options, and what follows from them."""

    @property
    def sources(self):
        lists = (self.corpus / "reference" / name for name in ("siouan-dictionary.tsv", "valency-verbs.tsv"))
        return [self.train, *lists, WORK / "glosses"]

    @property
    def command(self):
        return [PROGRAM, "--pack", str(self.pack.resolve())]

    def build_arguments(self, out):
        return ["build", *map(str, self.sources), "--from-scratch", "--out", str(out)]

    def built(self, name, build, *also):
        """A pack's folder. `build(folder)` is called if the sources, the code that builds or `also` have changed."""
        folder = WORK / "packs" / name
        code = [PACKAGE / part for part in ("text", "model", "packs", "training", "bundled")]

        def rebuild():
            shutil.rmtree(folder, ignore_errors=True)
            build(folder)

        cached(f"packs/{name}", [*self.sources, *code, *also], rebuild)
        return folder

    def remembered(self, name, measure, *also):
        """A peer's scores, which change only with the text and with the code that defines them."""
        code = [HERE / file for file in ("accuracy.py", "cases.py", "further.py", "peer.py", "package-lock.json")]
        return cached(f"scores/{name}, {self.seed}, {self.test.name}", [self.train, self.test, *code, *also], measure)


def options(description, *more):
    """Parses the common options, and `more`: each a flag and its keywords for argparse. Builds the pack if need be."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    corpus = HERE.parents[1] / "shared" / "corpus"
    parser.add_argument("corpus", nargs="?", type=Path, default=corpus, help="has train/, dev/ and reference/")
    parser.add_argument("--pack", type=Path, help="a pack that has not seen the test text (default: build one)")
    parser.add_argument("--train", type=Path, help="in place of the corpus's train/")
    parser.add_argument("--test", type=Path, help="in place of the corpus's dev/")
    parser.add_argument("--sample", type=int, default=1, metavar="N", help="use one line in N of the test text")
    parser.add_argument("--seed", type=int, default=1)
    for flag, keywords in more:
        parser.add_argument(flag, **keywords)
    bench = parser.parse_args(namespace=Bench())
    bench.train, bench.test = bench.train or bench.corpus / "train", bench.test or bench.corpus / "dev"
    for path in (bench.train, bench.corpus / "reference", bench.test):
        if not path.exists():
            parser.error(f"there is no {path}")
    WORK.mkdir(exist_ok=True)
    runpy.run_path(str(HERE.parent / "data" / "glosses.py"))["write_glosses"](bench.corpus, WORK / "glosses")
    if bench.sample > 1:
        bench.test = _sampled(bench.test, bench.sample)
    bench.pack = bench.pack or bench.built(
        "whole", lambda out: subprocess.run([PROGRAM, *bench.build_arguments(out)], stdout=subprocess.PIPE, check=True)
    )
    return bench


def only(names):
    """The option that chooses among a command's parts."""
    return "--only", {"nargs": "+", "choices": list(names), "default": list(names)}


def cached(name, paths, compute):
    """What `compute` returns, as JSON, unless it is there already for the same contents of these files and folders."""
    digest = hashlib.sha256()
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and file.suffix != ".pyc":
                digest.update(file.read_bytes())
    store = WORK / f"{name}.json"
    if store.exists():
        key, value = json.loads(store.read_bytes())
        if key == digest.hexdigest():
            return value
        store.unlink()
    value = compute()
    store.parent.mkdir(parents=True, exist_ok=True)
    store.write_text(json.dumps([digest.hexdigest(), value]))
    return value


def in_parallel(function, jobs):
    """function(*job) for each job, on all cores. Not for timing."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        return [future.result() for future in [pool.submit(function, *job) for job in jobs]]


def _sampled(folder, step):
    """A table keeps its header, which is its first line."""
    sample = WORK / f"one-in-{step}"
    shutil.rmtree(sample, ignore_errors=True)
    sample.mkdir()
    for path in folder.iterdir():
        (sample / path.name).write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[::step]))
    return sample
