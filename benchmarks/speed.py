"""Time whole processes beside the peer: spaCy's small English pipeline, entities off.

    python benchmarks/speed.py PEER_PYTHON FILE...

PEER_PYTHON is an interpreter that has spaCy and `en_core_web_sm`. A FILE is text or JSON Lines.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from common import print_row

from vpe_ot.formats.files import read_records

RUNS = 3
PEER = """
import json, sys, spacy
lines = open(sys.argv[1], encoding="utf-8-sig").read()
if sys.argv[1].endswith(".jsonl"):
    texts = [json.loads(line)["text"] for line in lines.split("\\n") if line]
else:
    texts = lines.split("\\n\\n")
for _ in spacy.load("en_core_web_sm", exclude=["ner"]).pipe(texts):
    pass
"""


def run(*command: str) -> tuple[float, float]:
    """Seconds, and peak memory in megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main(peer_python: str, *files: str) -> None:
    print_row("input", "words", "vpe-ot, s", "spaCy, s", "times faster", "vpe-ot, MB")
    for file in files:
        words = sum(len(record.text.split()) for record in read_records(Path(file)))
        ours, theirs = zip(
            *(
                (
                    run(sys.executable, "-m", "vpe_ot", "resolve", file),
                    run(peer_python, "-c", PEER, file),
                )
                for _ in range(RUNS)
            ),
            strict=True,
        )
        seconds, peer_seconds = (
            statistics.median(each for each, _ in runs) for runs in (ours, theirs)
        )
        memory = round(max(megabytes for _, megabytes in ours))
        print_row(Path(file).name, words, seconds, peer_seconds, peer_seconds / seconds, memory)


if __name__ == "__main__":
    main(*sys.argv[1:])
