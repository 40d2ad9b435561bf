# shellcheck shell=bash
# Shared by the steps that test-in-debian.sh runs inside its Debian root.
set -euo pipefail

[[ -e /etc/dice-companion-trial ]] || {
    echo "This runs only inside a root that was made for a trial." >&2
    exit 2
}

export DATA=/var/lib/dice-companion
export BIN=/opt/dice-companion/current/bin
export INSTALL=/src/systemd/install.sh

# expect CLAIM COMMAND...
expect() {
    if "${@:2}" >/tmp/output 2>&1; then
        echo "ok: $1"
    else
        cat /tmp/output
        echo "FAILED: $1"
        exit 1
    fi
}

# prints PATTERN COMMAND...: whatever its exit status
prints() { { "${@:2}" 2>&1 || true; } | tee /dev/stderr | grep -E "$1" >/dev/null; }

not() { ! "$@"; }

as_service() { runuser -u dice-companion -- "$@"; }

data_checksums() { find "$DATA" -type f -exec sha256sum {} + | sort; }
