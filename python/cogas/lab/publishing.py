"""The files that hold a finished result."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from cogas import files

if TYPE_CHECKING:
    from cogas.lab.evaluation import Evaluation
    from cogas.lab.ladder import Ladder
    from cogas.lab.tuning import Tuning


def publish(result: "Evaluation | Ladder | Tuning", out: files.StrPath | None, html: files.StrPath | None) -> None:
    if out is not None:
        files.write_whole(Path(out) / "result.json", json.dumps(msgspec.to_builtins(result), indent=1).encode())
    if html is not None:
        from cogas.lab import pages

        files.write_whole(html, pages.page_of(result))
