"""The processes that share the work on a long text."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from hocak_lsp.cli import pool, workers

TEXT = "".join(f"{number} hižą waaksik\r\nHoocak hinuk {number}\n\n" for number in range(50)) + "hižą hiza. " * 500


@pytest.fixture
def many_cores(monkeypatch):
    def many_cores():
        monkeypatch.setattr(pool, "WORTH_A_WORKER", len(TEXT) // 2)
        monkeypatch.setattr(os, "cpu_count", lambda: 3)

    return many_cores


@pytest.fixture
def workers_first(monkeypatch):
    """Holds this process back until its workers have ended, and gives the cases that it is then left with."""
    left, before, check_together, islice = [], set(threading.enumerate()), pool.check_together, pool.islice

    def wait(documents):
        for thread in set(threading.enumerate()) - before:
            thread.join()
        left.clear()
        check_together(documents)

    def take(cases, count):
        left.extend(some := list(islice(cases, count)))
        return some

    monkeypatch.setattr(pool, "check_together", wait)
    monkeypatch.setattr(pool, "islice", take)
    return left


@pytest.mark.parametrize("command", ["check --format=json", "fix"])
def test_workers_change_nothing_in_the_output(cli, write, many_cores, workers_first, command):
    write("a.txt", TEXT)
    write("hocak-words.txt", "hinuk\nhiza → hižą\n")
    alone = cli(*command.split(), "a.txt")
    assert workers_first and "hižą" in alone.out
    many_cores()
    assert cli(*command.split(), "a.txt") == alone
    assert not workers_first


@pytest.mark.parametrize("attribute", [("executable", "absent"), ("path", ["broken"])])
def test_a_worker_that_fails_is_done_without(cli, write, many_cores, workers_first, monkeypatch, attribute):
    write("a.txt", TEXT)
    write("broken/hocak_lsp.py", "raise SystemError")
    alone = cli("check", "a.txt")
    many_cores()
    monkeypatch.setattr(sys, *attribute)
    assert cli("check", "a.txt") == alone
    assert workers_first


def test_a_worker_imports_nothing_from_the_folder_being_checked(cli, write, many_cores, workers_first, monkeypatch):
    write("a.txt", TEXT)
    write("json.py", "raise SystemError")
    many_cores()
    monkeypatch.setattr(sys, "path", list(filter(None, sys.path)))
    assert cli("check", "a.txt").status == 1
    assert not workers_first


def test_a_short_text_starts_no_process(cli, write, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    write("a.txt", TEXT)
    assert cli("check", "a.txt").status == 1


def test_ctrl_c_ends_the_workers(cli, write, many_cores, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1])
    monkeypatch.setattr(pool, "check_together", lambda _: signal.raise_signal(signal.SIGINT))
    write("a.txt", TEXT)
    many_cores()
    assert cli("check", "a.txt") == (130, "", "")
    assert [process.returncode is not None for process in started] == [True, True]


def test_a_worker_ends_when_nobody_listens(tiny_pack):
    job = json.dumps([str(tiny_pack), {"languages": []}, [[], [], {}], False, ["waaksik"]])
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", workers.__name__]
    done = subprocess.run(command, input=job.encode(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode and b"Errno" in done.stderr
