# Runs the public cases on each push. The run's page shows the score and the failing cases.
name: grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: grade-${{ github.ref }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-java@v6
        if: ${{ hashFiles('**/*.java') != '' }}
        with: { distribution: temurin, java-version: "25" }
      - name: Grade
        # The job fails below --min-score.
        run: |
          chmod +x .github/grader/grader
          .github/grader/grader check-push --config .github/grader/grader.toml --assignment @ASSIGNMENT@ \
            --summary "$GITHUB_STEP_SUMMARY" --min-score 100
