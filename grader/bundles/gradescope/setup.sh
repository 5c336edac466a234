#!/bin/sh
# Run once, when Gradescope builds the image. A bundle that cannot mark fails here, and not on the first student.
set -eu
marker=${AUTOGRADER_ROOT:-/autograder}/source/marker
languages="@LANGUAGES@"
trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
chmod u+x "$marker/grader"

# install_one PACKAGE...: the first that this system offers.
install_one() {
    apt-get update -qq
    for package; do
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$package" && return
    done
    return 1
}

# The default JDK and Rust of Ubuntu 22.04 are too old.
provide() {
    case $1 in
    java) javac --release 17 --version || install_one openjdk-25-jdk-headless openjdk-21-jdk-headless openjdk-17-jdk-headless ;;
    python) python3 --version || install_one python3 ;;
    cpp) g++ --version || install_one g++ ;;
    rust) rustc --version || { install_one rustc-1.85 && ln -s /usr/bin/rustc-1.85 /usr/local/bin/rustc; } ;;
    esac
}

for language in $languages; do
    provide "$language"
    "$marker/grader" export starter --assignment @ASSIGNMENT@ --language "$language" \
        --config "$marker/grader.toml" --out "$trial/$language" >"$trial/log" 2>&1 &&
        "$marker/grader" autograde gradescope "$trial/$language" --config "$marker/grader.toml" @OPTIONS@ >"$trial/log" &&
        continue
    cat "$trial/log"
    exit 1
done
echo "The grader works here, for: $languages"
