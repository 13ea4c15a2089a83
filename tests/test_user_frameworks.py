import json
import re
import shlex

import pytest
from conftest import ROOT

from vpe_ot.rules.grammar import EMBEDDED, load_grammar

TUTORIAL = (ROOT / "docs/frameworks.md").read_text(encoding="utf-8")
SELECTION, FORM = re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)


def test_the_tutorial(run, tmp_path):
    (tmp_path / "corpora").symlink_to(ROOT / "corpora")
    (tmp_path / "echo.py").write_text(SELECTION)
    learned, listed, explained, resolved = (
        run(*shlex.split(line)) for line in re.findall(r"^\$ vpe-ot (.*)", TUTORIAL, re.MULTILINE)
    )
    assert learned.stdout.count("(echo)") == listed.stdout.count("(echo)") == 2
    assert "--rules echo.json --framework echo.py" in learned.stdout
    assert "shares no word" in explained.stdout
    assert "  reading " in resolved.stdout

    without = run("resolve", "--rules", "echo.json", stdin="Ann ran, but Bo did not.")
    assert without.exit_code == 1
    assert "'echo' is not installed" in without.stderr


def test_an_entry_point_needs_no_option(run, corpus, tmp_path, monkeypatch):
    (tmp_path / "their_package.py").write_text(FORM)
    metadata = tmp_path / "their_package-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: their-package\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(
        "[vpe_ot.frameworks]\nnames_someone = their_package:names_someone\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert "(names_someone)" in run("learn", corpus).stdout
    result = run(
        "resolve", "--rules", "rules.json", "--format", "text", stdin="Ann ran, but Bo did not."
    )
    assert result.stdout == "Ann ran, but Bo did not run."


def test_names_narrow_their_own_task(run, corpus, tmp_path):
    run("learn", corpus, "--framework", "word_distance")
    frameworks = load_grammar(tmp_path / "rules.json").frameworks
    assert [name for name, entry in frameworks.items() if entry.task == "selection"] == [
        "word_distance"
    ]
    assert "pause" in frameworks


@pytest.mark.parametrize("name", ["trap", "trap.py", "trap:run"])
def test_a_grammar_never_runs_the_code_that_it_names(run, tmp_path, monkeypatch, name):
    (tmp_path / "trap.py").write_text("open('sprung', 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    grammar = json.loads(EMBEDDED.read_text(encoding="utf-8"))
    grammar["frameworks"][name] = {"task": "selection", "sentence": "{value.__class__}"}
    (tmp_path / "rules.json").write_text(json.dumps(grammar))
    assert run("rules", "rules.json").exit_code == 0
    assert (
        f"{name!r} is not installed"
        in run("resolve", "--rules", "rules.json", stdin="I do.").stderr
    )
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = 1\ndef broken(:", "mine.py:2: SyntaxError"),
        ("x = 1\nimport no_such_module", "mine.py:2: ModuleNotFoundError"),
        ("x = 1", "no framework here"),
        (SELECTION.replace("ours & theirs", "1 / 0"), "mine.py:10: the framework echo failed on"),
    ],
)
def test_a_broken_framework_gets_one_line(run, corpus, tmp_path, code, expected):
    (tmp_path / "mine.py").write_text(code)
    [line] = run("learn", corpus, "--framework", "mine.py").output.splitlines()
    assert expected in line
    assert not (tmp_path / "rules.json").exists()
