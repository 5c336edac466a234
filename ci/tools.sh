# shellcheck shell=bash
# Installs what the scripts in ci/ need. Sourced from the repository's root.

step() {
    printf '\n== %s (%s s)\n' "$1" "$SECONDS"
}

# need COMMAND [DEBIAN-PACKAGE...]: installs the packages unless the command is there.
need() {
    local command=$1 as_root=()
    shift
    command -v "$command" >/dev/null && return
    if [ $# -eq 0 ] || ! command -v apt-get >/dev/null; then
        echo "$command is missing; install it${1:+ (on Debian: $*)} and run this again" >&2
        exit 2
    fi
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# need_rust_component NAME COMMAND
need_rust_component() {
    "$2" --version >/dev/null 2>&1 || rustup component add "$1"
}

# need_python_tools PACKAGE...: installs them in a virtual environment under target/, and puts that on PATH.
need_python_tools() {
    local tools=$PWD/target/python-tools
    python3 -c 'import ensurepip' 2>/dev/null || need ensurepip python3-venv
    [ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$tools/bin:$PATH
}
