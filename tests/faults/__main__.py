import asyncio
import sys
import tempfile
from pathlib import Path

from tests.faults.storm import Storm

kills, seed = [*map(int, sys.argv[1:]), *[200, 1][len(sys.argv) - 1 :]]
with tempfile.TemporaryDirectory() as folder:
    storm = Storm(Path(folder), seed)
    problems = asyncio.run(storm.run(kills))
print(storm.summary(), *problems[:20], f"{len(problems)} problems", sep="\n")
sys.exit(1 if problems else 0)
