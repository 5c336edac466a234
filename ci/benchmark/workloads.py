"""Makes the classes and cases that are measured, from one seed."""

import random
import shutil
from pathlib import Path

from timing import GRADER, ROOT, run

PROGRAMS = Path(__file__).parent / "programs"
SAMPLES = ROOT / "testdata/submissions"
STAND_INS = ROOT / "grader/drivers/java/stand-ins/safe-house"
CASES = 2000


def maze_class(folder: Path, program: str, count: int) -> list[Path]:
    """Students who try the moves in different orders. No two files are the same."""
    students = [folder / f"student-{number}" for number in range(count)]
    comment = "#" if program.endswith(".py") else "//"
    for student in students:
        student.mkdir(parents=True)
        text = (PROGRAMS / program).read_text().replace('"UDLR"', f'"{"".join(random.sample("UDLR", 4))}"')
        (student / program).write_text(f"{text}{comment} {student.name}\n")
    return students


def house_class(folder: Path, count: int) -> list[Path]:
    """The right Java samples in turn."""
    samples = sorted((SAMPLES / "safe-house").glob("right-*"))
    students = [folder / f"student-{number}" for number in range(count)]
    for number, student in enumerate(students):
        shutil.copytree(samples[number % len(samples)], student)
        with next(student.rglob("Graph.java")).open("a") as source:
            source.write(f"// {student.name}\n")
    return students


def house_sources(student: Path) -> list[Path]:
    """With what stands in for the course's own classes."""
    own = list(student.rglob("*.java"))
    taken = {"GraderTile.java", *(file.name for file in own)}
    return own + [file for file in STAND_INS.iterdir() if file.name not in taken]


def mazes(folder: Path, seed: int) -> list[tuple[Path, int]]:
    """The starter's mazes of n from 5 to 50, each with its fewest moves, or 0."""
    sides = range(5, 51)
    for at, side in enumerate(sides):
        count = len(range(at, CASES, len(sides)))
        run(
            GRADER,
            "generate",
            "--family",
            "starter",
            "--size",
            side,
            "--count",
            count,
            "--seed",
            seed,
            "--out",
            folder,
        )
    rows = [line.split("\t") for line in (folder / "manifest.tsv").read_text().splitlines()[1:]]
    return [(folder / name, 0 if answer == "none" else int(answer)) for name, answer, _ in rows]


def answer_list(file: Path, cases: list[tuple[Path, int]]) -> Path:
    file.write_text("".join(f"{case}\t{moves}\n" for case, moves in cases))
    return file
