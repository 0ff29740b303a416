# Sourced by the other scripts: `prepare EXTRA` makes .venv and installs the project with that extra,
# at the tested versions.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "Spikar needs Python 3.11 or later, and none was found." >&2
    return 1
}

prepare() {
    # An environment holds absolute paths, so one that was moved is made again.
    wanted="$root $(cat "$root/pyproject.toml" "$root/scripts/pinned.txt" | cksum)"
    stamp=$venv/installed-$1
    if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && "$venv/bin/spikar" --version >/dev/null 2>&1; then
        return
    fi
    if ! "$venv/bin/pip" --version 2>/dev/null | grep -qF "$venv"; then
        python=$(find_python)
        "$python" -m venv --clear "$venv"
    fi
    echo "Installing into .venv. This takes a minute the first time." >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint "$root/scripts/pinned.txt" --editable "$root[$1]"
    echo "$wanted" > "$stamp"
}
