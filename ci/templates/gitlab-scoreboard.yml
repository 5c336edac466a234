# Grades a class and publishes its scoreboard with GitLab Pages.
#
# Copy this to .gitlab-ci.yml in a private project that only staff can read, beside the course's grader.toml.
# Set `key` under [scoreboard] there, or each run draws new pseudonyms. The runner's kernel needs Landlock.
# In the project's CI/CD variables:
#   GRADER_GIT       the URL of the grader's repository
#   GRADER_REVISION  the commit of it to use
#   CLASS_PROJECT    group/name of a project with a folder for each student, which lets in this project's job token
stages: [grade, publish]

workflow:
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

grade:
  stage: grade
  image: rust:1-bookworm
  script:
    - test "$CI_PROJECT_VISIBILITY" = private || { echo "this project must be private, since its log shows every mark"; exit 1; }
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends default-jdk-headless python3
    - test -x bin/grader || cargo install --locked --git "$GRADER_GIT" --rev "$GRADER_REVISION" --root . pathgrader
    - git clone --depth 1 "https://gitlab-ci-token:$CI_JOB_TOKEN@$CI_SERVER_FQDN/$CLASS_PROJECT.git" class
    # Exit code 3 means that a submission is not-graded. The scoreboard counts those.
    - bin/grader --all --class class --config grader.toml --out report || test $? -eq 3
  # The output directory holds the scoreboard's history and the cached grades.
  cache:
    - { key: "grader-$GRADER_REVISION", paths: [bin] }
    - { key: report, paths: [report] }
  resource_group: scoreboard
  artifacts:
    when: always
    paths: [report/public]
    reports:
      junit: report/junit.xml

pages:
  stage: publish
  image: debian:stable-slim
  variables:
    GIT_STRATEGY: none
  script:
    - rm -rf public && mv report/public public
  artifacts:
    paths: [public]
