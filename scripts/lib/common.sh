# shellcheck shell=bash
# What every script sources first. It is on the launcher's path to each command, so it starts few processes.

ROOT=$(CDPATH='' cd -P "${BASH_SOURCE[0]%/*}/../.." && pwd)

# The JVM decodes arguments and file names as the locale says, and no option overrides that. A warning from `locale`
# means that some category is not installed, which leaves the JVM with ASCII too.
if [[ $(locale charmap 2>&1) != UTF-8 ]]; then
  export LC_ALL=C.UTF-8
fi

say() {
  printf 'cloister: %s\n' "$*" >&2
}

die() {
  say "$@"
  exit 1
}

have() {
  command -v "$1" >/dev/null
}

# shellcheck source=scripts/lib/jdk.sh
source "$ROOT/scripts/lib/jdk.sh"
# shellcheck source=scripts/lib/needs.sh
source "$ROOT/scripts/lib/needs.sh"
# shellcheck source=scripts/lib/install.sh
source "$ROOT/scripts/lib/install.sh"
# shellcheck source=scripts/lib/stamp.sh
source "$ROOT/scripts/lib/stamp.sh"
# shellcheck source=scripts/lib/jvm.sh
source "$ROOT/scripts/lib/jvm.sh"
