import json

import pytest

from jsoup_nb.cli import main
from tests.suites import ROOT


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def run(capsys, _one_file_a_batch):
    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def codes(run):
    """For each file that `check` reads, in order, the codes of its findings."""

    def codes(*arguments):
        status, out, err = run("check", "--json", "--jobs", "1", *arguments)
        assert status < 2, err
        return {file["file"]: [each["code"] for each in file["findings"]] for file in json.loads(out)["files"]}

    return codes
