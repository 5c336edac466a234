# shellcheck shell=bash
# Installs Node.js and the packages in this directory, and puts those on PATH. Sourced from the repository's root.

# shellcheck source=ci/tools.sh
source ci/tools.sh
# Debian's Node.js is older than package.json requires; conda-forge has the current one.
if ! node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)' 2>/dev/null; then
    need micromamba
    [ -x target/nodejs/bin/node ] || micromamba create --yes --quiet --prefix "$PWD/target/nodejs" --channel conda-forge 'nodejs>=26'
    PATH=$PWD/target/nodejs/bin:$PATH
fi
if [ ! ci/browser/node_modules/.package-lock.json -nt ci/browser/package-lock.json ]; then
    npm ci --prefix ci/browser --ignore-scripts --no-audit --no-fund --loglevel error
fi
PATH=$PWD/ci/browser/node_modules/.bin:$PATH
