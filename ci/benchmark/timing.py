"""Runs commands, and measures them."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = ROOT / "target/release/grader"
JOBS = 2


def run(*command: object, folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{words} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time."""

    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(repeats))


def in_pairs(work: Callable[[Path], object], folders: Iterable[Path]) -> float:
    with ThreadPoolExecutor(JOBS) as pool:
        return seconds(lambda: list(pool.map(work, folders)))


@dataclass
class Grading:
    seconds: float
    own_cpu_share: float
    own_megabytes: float


def grade(folder: Path, *arguments: object, right: int) -> Grading:
    """One whole command, in which `right` submissions must get full marks."""
    command = [str(word) for word in (GRADER, "--jobs", JOBS, *arguments)]
    started, peak_kib = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as grader:
        process = Path(f"/proc/{grader.pid}")
        # Left unreaped, so that its own time can be read apart from its children's.
        while not os.waitid(os.P_PID, grader.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
            lines = (process / "status").read_text().splitlines()
            peak_kib = max([peak_kib, *(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))])
            time.sleep(max(0.002, min(0.05, (time.perf_counter() - started) / 200)))
        took = time.perf_counter() - started
        ticks = [int(field) for field in (process / "stat").read_text().split()[13:17]]
    rows = json.loads((folder / "grader-report/results.json").read_text())["submissions"]
    if grader.returncode != 0 or sum(row["score"] == 100 for row in rows) != right:
        raise SystemExit(f"{command} did not give {right} full marks")
    return Grading(took, sum(ticks[:2]) / max(1, sum(ticks)), peak_kib * 1024 / 1e6)


def report(
    work: str, ours: str, baseline: str = "", result: str = "", target: str = "", met: bool = True
) -> None:
    print(f"| {work} | {ours} | {baseline} | {result} | {target}{'' if met else ', missed'} |", flush=True)


def duration(value: float) -> str:
    unit, scale = next(pair for pair in [("s", 1.0), ("ms", 1e3), ("µs", 1e6)] if value * pair[1] >= 1)
    return f"{value * scale:.3g} {unit}"


def report_speedup(work: str, ours: float, baseline: float, target: float) -> None:
    ratio = baseline / ours
    report(work, duration(ours), duration(baseline), f"{ratio:.1f}×", f"≥ {target}×", ratio >= target)
