# shellcheck shell=bash
# What every script sources first. It is on the launcher's path to each command, so it starts few processes.

ROOT=$(CDPATH='' cd -P "${BASH_SOURCE[0]%/*}/../.." && pwd)

have() {
  command -v "$1" >/dev/null
}

# shellcheck source=scripts/lib/launch.sh
source "$ROOT/scripts/lib/launch.sh"
# shellcheck source=scripts/lib/jdk.sh
source "$ROOT/scripts/lib/jdk.sh"
# shellcheck source=scripts/lib/needs.sh
source "$ROOT/scripts/lib/needs.sh"
# shellcheck source=scripts/lib/install.sh
source "$ROOT/scripts/lib/install.sh"
# shellcheck source=scripts/lib/stamp.sh
source "$ROOT/scripts/lib/stamp.sh"
