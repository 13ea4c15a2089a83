"""The examples in the docs are true."""

import re
import shlex

import pytest
from conftest import ROOT

PAGES = "".join(
    path.read_text(encoding="utf-8") for path in (ROOT / "README.md", ROOT / "docs/rules.md")
)
EXAMPLES = re.findall(
    r'```console\n\$ echo "([^\n]*)" \| vpe-ot ([^\n]*)\n(.*?)```', PAGES, re.DOTALL
)
READINGS = re.findall(
    r"^\| .* \| (.*) \| (.*\[.*) \|$",
    (ROOT / "docs/readings.md").read_text(encoding="utf-8"),
    re.MULTILINE,
)


def test_the_examples_were_found():
    assert (len(EXAMPLES), len(READINGS)) == (2, 12)


@pytest.mark.parametrize(("text", "arguments", "shown"), EXAMPLES)
def test_console_examples(run, text, arguments, shown):
    assert run(*shlex.split(arguments), stdin=text).stdout.split() == shown.split()


@pytest.mark.parametrize(("before", "after"), READINGS)
def test_readings(resolve, before, after):
    assert resolve(before, mark=True).resolved == after
