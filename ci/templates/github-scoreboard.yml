# Clones the students' repositories, grades them on the secret seed, and publishes the scoreboard with GitHub Pages.
#
# Copy this to .github/workflows/ in a private repository that only staff can read, beside the course's grader.toml
# and a roster.csv with the columns `id` and `repository`. In the repository's settings:
#   Pages      source: GitHub Actions
#   variables  GRADER_GIT        the URL of the grader's repository
#              GRADER_REVISION   the commit of it to use
#              CLASS_REPOSITORY  only in place of a roster: owner/name of a repository with a directory for each student
#   secret     CLASS_TOKEN       a token that can read the students' repositories
#
# The branch grader-report stores the output directory between runs: the history, cached grades and adjustments.csv.
name: scoreboard

on:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * *"

permissions: {}

concurrency:
  group: scoreboard

env:
  # A step that sets GIT_CONFIG_COUNT gives git its TOKEN, for this server only and without writing it to a file.
  GIT_CONFIG_KEY_0: credential.${{ github.server_url }}.helper
  GIT_CONFIG_VALUE_0: '!print_credentials() { echo username=x-access-token; echo "password=$TOKEN"; }; print_credentials'

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions:
      contents: read
    steps:
      - name: Refuse a public repository, whose log would show every mark
        if: ${{ !github.event.repository.private }}
        run: exit 1
      - id: binary
        uses: actions/cache@v6
        with:
          path: bin
          key: grader-${{ vars.GRADER_REVISION }}
      - name: Build the grader, once for each revision
        if: ${{ steps.binary.outputs.cache-hit != 'true' }}
        env:
          GRADER_GIT: ${{ vars.GRADER_GIT }}
          GRADER_REVISION: ${{ vars.GRADER_REVISION }}
        run: cargo install --locked --git "$GRADER_GIT" --rev "$GRADER_REVISION" --root . pathgrader
      - uses: actions/setup-java@v6
        with: { distribution: temurin, java-version: "25" }
      - uses: actions/checkout@v7
        with: { path: staff, persist-credentials: false }
      - name: Restore the output directory
        env:
          GIT_CONFIG_COUNT: 1
          TOKEN: ${{ github.token }}
        run: |
          url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
          branch=$(git ls-remote "$url" refs/heads/grader-report)
          if [ -n "$branch" ]; then
            git clone --quiet --depth 1 --branch grader-report "$url" report
          else
            git init --quiet --initial-branch grader-report report
            git -C report remote add origin "$url"
          fi
      - name: Clone the students' repositories
        env:
          GIT_CONFIG_COUNT: 1
          TOKEN: ${{ secrets.CLASS_TOKEN }}
          CLASS_REPOSITORY: ${{ vars.CLASS_REPOSITORY }}
        # Exit code 3 means that only some clones failed. Those students keep their earlier result.
        run: |
          if [ -n "$CLASS_REPOSITORY" ]; then
            git clone --quiet --depth 1 "$GITHUB_SERVER_URL/$CLASS_REPOSITORY" class
          else
            bin/grader clone staff/roster.csv --base-url "$GITHUB_SERVER_URL" --out class || [ $? -eq 3 ]
          fi
      - name: Grade
        # Exit code 3 means that a submission is not-graded. The scoreboard counts those.
        run: |
          options=(--all --class class --config staff/grader.toml --out report)
          [ ! -e staff/roster.csv ] || options+=(--roster staff/roster.csv)
          bin/grader "${options[@]}" || [ $? -eq 3 ]
          cat report/summary.md >>"$GITHUB_STEP_SUMMARY"
          tar --create --gzip --file report.tar.gz report
      - uses: actions/upload-artifact@v7
        with: { name: report, path: report.tar.gz, retention-days: 1, overwrite: true }
      - uses: actions/upload-pages-artifact@v5
        with: { path: report/public }

  # Separate jobs, so that the one that runs students' code can neither push nor publish.
  store:
    needs: grade
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { name: report }
      - name: Store the output directory
        env:
          GIT_CONFIG_COUNT: 1
          TOKEN: ${{ github.token }}
        run: |
          tar --extract --file report.tar.gz
          cd report
          git add --all --force
          git -c user.name=grader -c user.email=grader@invalid commit --quiet --message "Grade the class"
          git push --quiet origin grader-report

  publish:
    needs: grade
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
