# Grades a class on several machines, and joins the parts into the results of one run.
#
# Copy this to .github/workflows/ in a private repository that only staff can read, beside the course's
# grader.toml and the class. In the repository's settings:
#   variables  GRADER_GIT        the URL of the grader's repository
#              GRADER_REVISION   the commit of it to use
name: grade the class

on:
  workflow_dispatch:
    inputs:
      class:
        description: The folder or zip of submissions
        default: download.zip

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - name: Refuse a public repository, whose artifacts would show every mark and the seed
        if: ${{ !github.event.repository.private }}
        run: exit 1
      - name: Build the grader once, for all machines
        env:
          GRADER_GIT: ${{ vars.GRADER_GIT }}
          GRADER_REVISION: ${{ vars.GRADER_REVISION }}
        run: cargo install --locked --git "$GRADER_GIT" --rev "$GRADER_REVISION" --root . pathgrader
      - uses: actions/upload-artifact@v7
        with: { name: bin, path: bin, overwrite: true }

  grade:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        # For more machines, count further.
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-java@v6
        with: { distribution: temurin, java-version: "21" }
      - uses: actions/download-artifact@v8
        with: { name: bin, path: bin }
      - name: Grade one part
        env:
          CLASS: ${{ inputs.class }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # Exit code 3 says that someone was not graded. The merged results list them.
        run: |
          chmod +x bin/grader
          bin/grader --all --config grader.toml --shard "$SHARD" --out part -- "$CLASS" || [ $? -eq 3 ]
      - uses: actions/upload-artifact@v7
        with:
          name: part-${{ matrix.shard }}
          path: part
          # The graded sources are in part/.grader.
          include-hidden-files: true
          overwrite: true

  merge:
    needs: grade
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with: { name: bin, path: bin }
      - uses: actions/download-artifact@v8
        with: { pattern: part-*, path: parts }
      - name: Join the parts
        run: |
          chmod +x bin/grader
          bin/grader merge parts/* --out grader-report
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: grader-report
          path: grader-report
          include-hidden-files: true
          overwrite: true
