"""Measures the grader beside its baselines, and prints a table. Linux only."""

import argparse
import os
import random
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import workloads
from timing import GRADER, JOBS, ROOT, duration, grade, in_pairs, report, report_speedup, run, seconds
from workloads import CASES, PROGRAMS, SAMPLES, house_class, house_sources, maze_class

CLASS = 30
JUDGED_CASES = 200


def report_share(work: str, share: float) -> None:
    report(
        f"the grader's own share of the CPU time, {work}", f"{share:.1%}", target="≤ 10%", met=share <= 0.1
    )


def compile_maze(student: Path) -> None:
    run("javac", "-d", student / "classes", student / "NumberMaze.java", PROGRAMS / "MazeLoop.java")


def maze_tester(student: Path, answers: Path) -> None:
    compile_maze(student)
    run("java", "-cp", student / "classes", "MazeLoop", answers)


def maze(desk: Path, seed: int) -> None:
    cases = workloads.mazes(desk / "cases", seed)
    judged = desk / "judged"
    judged.mkdir()
    for case, moves in random.sample(cases, JUDGED_CASES):
        shutil.copy(case, judged / f"{case.stem}.in")
        (judged / f"{case.stem}.out").write_text(f"{moves}\n")
    for language, program, target in [
        ("Java", "NumberMaze.java", 450),
        ("Python", "number_maze.py", 25),
        ("C++", "number_maze.cpp", 25),
    ]:
        folder = desk / language
        students = maze_class(folder / "class", program, CLASS)
        ours = grade(folder, "--all", "class", "--no-cache", "--cases", desk / "cases", right=CLASS)
        command = f"{sys.executable} {students[0] / program}"
        if language == "Java":
            answers = workloads.answer_list(desk / "answers.tsv", cases)
            baseline = in_pairs(partial(maze_tester, answers=answers), students)
            report_speedup(f"{CLASS} Java mazes, {CASES:,} cases each", ours.seconds, baseline, 5)
            report_share("in that run", ours.own_cpu_share)
            command = f"java -cp {students[0] / 'classes'} MazeLoop"
        elif language == "C++":
            command = str(folder / "solver")
            run("g++", "-O2", "-o", command, students[0] / program)
        rate, judge_rate = CLASS * CASES / ours.seconds, contest_judge_rate(command, judged)
        ratio = rate / judge_rate
        report(
            f"cases a second, {language}",
            f"{rate:,.0f}",
            f"{judge_rate:.0f}",
            f"{ratio:.0f}×",
            f"≥ {target}×",
            ratio >= target,
        )


def contest_judge_rate(command: str, cases: Path) -> float:
    """Its own start, and compiling, are not charged to it."""
    start_up = seconds(lambda: run("oj", "--version"), 2)
    return JUDGED_CASES / (
        seconds(lambda: run("oj", "test", "-j", JOBS, "-c", command, "-d", cases)) - start_up
    )


def house(desk: Path, seed: int) -> None:
    students = house_class(desk / "class", CLASS)
    ours = grade(desk, "--all", "class", "--no-cache", "--seed", seed, right=CLASS)
    baseline = in_pairs(
        lambda student: run("javac", "-d", student / "classes", *house_sources(student)), students
    )
    report_speedup(f"{CLASS} Java safe houses, every check", ours.seconds, baseline, 2)
    report_share("in that run", ours.own_cpu_share)


def quick(desk: Path, seed: int) -> None:
    answers = workloads.answer_list(
        desk / "answers.tsv", random.sample(workloads.mazes(desk / "cases", seed), 200)
    )
    (maze_student,) = maze_class(desk / "maze", "NumberMaze.java", 1)
    (house_student,) = house_class(desk / "house", 1)

    def house_tester() -> None:
        run("javac", "-d", desk / "classes", *house_sources(house_student), PROGRAMS / "HouseLoop.java")
        run("java", "-cp", desk / "classes", "HouseLoop")

    def ours(student: Path, *options: str) -> float:
        return seconds(
            lambda: run(GRADER, "--no-cache", "--min-score", 100, "--seed", seed, *options, folder=student), 7
        )

    report_speedup(
        "a student's quick run, maze",
        ours(maze_student),
        seconds(lambda: maze_tester(maze_student, answers), 7),
        1,
    )
    report_speedup("a student's quick run, safe house", ours(house_student), seconds(house_tester, 7), 1)
    for name, student in [("maze", maze_student), ("safe house", house_student)]:
        report(f"a student's `--all`, {name}", duration(ours(student, "--all")))
        first = ("env", f"XDG_CACHE_HOME={desk / name}-cache", GRADER, "--all", "--no-cache")
        report("the same, the first time on a machine", duration(once(*first, folder=student)))


def once(*command: object, folder: Path) -> float:
    return seconds(lambda: run(*command, folder=folder))


def reference(desk: Path, seed: int) -> None:
    (student,) = maze_class(desk, "NumberMaze.java", 1)
    javac = seconds(lambda: run("javac", student / "NumberMaze.java"), 5)
    for line in run(
        "cargo", "bench", "--quiet", "--bench", "reference", "--", seed, folder=ROOT
    ).splitlines():
        work, ours, *baseline = line.split("\t")
        report_speedup(work, float(ours), float(baseline[0]) if baseline else javac, 5 if baseline else 2)


def scale(desk: Path, seed: int) -> None:
    """Whole classes on every check. One student in five is wrong."""
    first = {}
    for count in [100, 300, 1000]:
        folder = desk / str(count)
        for student in maze_class(folder / "class", "NumberMaze.java", count)[::5]:
            wrong = (SAMPLES / "number-maze/only-right-and-down/NumberMaze.java").read_text()
            (student / "NumberMaze.java").write_text(f"{wrong}// {student.name}\n")
        first[count] = grade(folder, "--all", "class", "--seed", seed, right=count * 4 // 5)
    again = grade(desk / "300", "--all", "class", "--seed", seed, right=240)
    report_speedup("300 unchanged submissions again", again.seconds, first[300].seconds, 50)
    ratio, memory = first[1000].seconds / first[100].seconds, first[1000].own_megabytes
    report(
        "1,000 submissions against 100",
        duration(first[1000].seconds),
        duration(first[100].seconds),
        f"{ratio:.1f}× the time",
        "≤ 10.5×",
        ratio <= 10.5,
    )
    report(
        "the grader's own memory, 1,000 submissions", f"{memory:.0f} MB", target="≤ 300 MB", met=memory <= 300
    )
    report_share("1,000 submissions", first[1000].own_cpu_share)

    folder = desk / "1000"
    rows = "".join(f"Participant {number},,-\n" for number in range(1000))
    (folder / "sheet.csv").write_text(f"Identifier,Grade,Last modified (grade)\n{rows}")
    for command in ["report", "export feedback", "export sources"]:
        report(
            f"`grader {command}`, 1,000 submissions", duration(once(GRADER, *command.split(), folder=folder))
        )


def commands(desk: Path, seed: int) -> None:
    (student,) = maze_class(desk / "maze", "NumberMaze.java", 1)
    for family, side in [("starter", 10), ("starter", 2000), ("scattered", 10), ("scattered", 1024)]:
        order = ("--family", family, "--size", side, "--count", 1, "--seed", seed, "--out", desk / "cases")
        case = desk / f"cases/{family}-n{side}-0.dat"
        kind = f"{'maze' if family == 'starter' else 'map'} of {side} × {side}"
        report(f"`grader generate`, a {kind}", duration(once(GRADER, "generate", *order, folder=desk)))
        for command in ["solve", "replay", "show"] if family == "starter" else ["solve"]:
            report(f"`grader {command}`, a {kind}", duration(once(GRADER, command, case, folder=student)))
    for command in ["doctor", "init", "export starter --assignment safe-house"]:
        report(f"`grader {command.split(' --')[0]}`", duration(once(GRADER, *command.split(), folder=desk)))


def first_runs(desk: Path) -> None:
    """Starts from an empty tool cache, and leaves it as every later run on a machine finds it."""
    os.environ["XDG_CACHE_HOME"] = str(desk / "cache")
    for language, program in [
        ("Java", "NumberMaze.java"),
        ("Python", "number_maze.py"),
        ("C++", "number_maze.cpp"),
    ]:
        (student,) = maze_class(desk / language, program, 1)
        times = [duration(once(GRADER, "--all", "--no-cache", folder=student)) for _ in range(3)]
        report(f"`--all` on a maze, the first three times on a machine, {language}", ", ".join(times))


def main() -> None:
    parts = {part.__name__: part for part in [maze, house, quick, reference, scale, commands]}
    parser = argparse.ArgumentParser(prog="ci/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="a new one by default")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    random.seed(options.seed)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    print(f"seed {options.seed}\n\n| Work | grader | Baseline | Result | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as machine:
        first_runs(Path(machine))
        for name in options.parts or parts:
            with tempfile.TemporaryDirectory() as desk:
                parts[name](Path(desk), options.seed)


if __name__ == "__main__":
    main()
