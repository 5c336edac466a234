"""Classroom 50's entry point: grades the checkout in the working directory on the public cases."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import datetime, timezone
from pathlib import Path

BUNDLE_DIRECTORY = Path(__file__).resolve().parent
RESULT_FILE = Path("result.json")
RELEASE_BODY_FILE = Path("release-body.md")


def build_result(scores: dict[str, object]) -> dict[str, object]:
    """Returns `scores` with the identity fields. The runner adds `owner` and `assignment_type`."""
    return {
        "schema": "classroom50/result/v1",
        "classroom": os.environ["CLASSROOM"],
        "assignment": os.environ["ASSIGNMENT"],
        "submission": os.environ["SUBMISSION_TAG"],
        "commit": os.environ["COMMIT_URL"],
        "release": os.environ["RELEASE_URL"],
        "review": os.environ.get("REVIEW_URL") or os.environ["COMMIT_URL"],
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        **scores,
    }


def grade_checkout(temp_directory: Path) -> int:
    """Returns the exit code. Classroom 50 records a non-zero one as an error, and not as a score of 0."""
    # The checkout may contain files, or symbolic links, with the names of the outputs.
    RESULT_FILE.unlink(missing_ok=True)
    RELEASE_BODY_FILE.unlink(missing_ok=True)
    binary = BUNDLE_DIRECTORY / "grader"
    binary.chmod(0o755)
    scores_file, summary_file = temp_directory / "scores.json", temp_directory / "summary.md"
    command = [str(binary), "check-push", "--assignment", "@ASSIGNMENT@"]
    command += ["--config", str(BUNDLE_DIRECTORY / "grader.toml")]
    command += ["--scores", str(scores_file), "--summary", str(summary_file)]
    exit_code = subprocess.run(command, check=False).returncode
    if summary_file.exists():
        shutil.copyfile(summary_file, RELEASE_BODY_FILE)
    if exit_code != 0 or not scores_file.exists():
        return exit_code or 1
    result = build_result(json.loads(scores_file.read_bytes()))
    RESULT_FILE.write_text(json.dumps(result, indent=2), encoding="utf-8")
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        sys.exit(grade_checkout(Path(directory)))
