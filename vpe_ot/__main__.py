"""`python -m vpe_ot`."""

from vpe_ot.cli.main import main

main(prog_name="vpe-ot")
