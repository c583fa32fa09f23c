#!/bin/sh
# Installs the packages of packages.txt that are missing.
# Usage: setup.sh [GOAL...]   (the goals that make will go on to)
set -eu

has_program() { command -v "$1" >/dev/null 2>&1; }

has_python_modules() {
    for python in ${PYTHON:-python3 /usr/bin/python3}; do
        "$python" -c "import $1" 2>/dev/null && return 0
    done
    return 1
}

# By what it provides, not by its package, so that a copy from elsewhere counts.
is_there() {
    thing=${1#*:}
    case $1 in
    program:*) has_program "$thing" ;;
    library:*) has_program pkg-config && pkg-config --exists "$thing" ;;
    python:*) has_python_modules "$thing" ;;
    font:*) has_program fc-list && fc-list | grep -q "$thing" ;;
    esac
}

find_missing() {
    packages= names=
    while read -r goal package name probe; do
        case $goal in '#'* | '') continue ;; esac
        case " all $goals " in *" $goal "*) ;; *) continue ;; esac
        is_there "$probe" </dev/null && continue
        packages="$packages $package"
        names="$names  $(echo "$name" | tr _ ' ') (on Debian: $package)
"
    done <"${0%/*}/packages.txt"
}

give_up() {
    printf 'make setup: %s\n%s' "$1" "$names" >&2
    exit 2
}

# With no goal, prepare for the tests too. The sanitizers and the linters compile the tests.
case " $* " in
'  ' | *' sanitize '* | *' lint '*) goals="$* test" ;;
*) goals=$* ;;
esac
find_missing
if [ -z "$packages" ]; then
    echo 'make setup: everything is there.'
    exit 0
fi
has_program apt-get || give_up "this system has no apt-get. Install these with its package manager:"

as_root=
if [ "$(id -u)" != 0 ]; then
    has_program sudo || give_up "installing needs root, and there is no sudo. As root, install:"
    as_root=sudo
fi
echo "make setup: installing${as_root:+ with sudo}:$packages"
# One source that is out of reach fails the update, yet the others may have all that is needed.
$as_root apt-get update -qq || echo 'make setup: the package lists could not all be updated.' >&2
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages ||
    give_up "apt-get could not install these:"

find_missing
[ -z "$packages" ] || give_up "installed, but still not found (is PYTHON or PKG_CONFIG_PATH set?):"
