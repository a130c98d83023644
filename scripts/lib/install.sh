# shellcheck shell=bash
# Installing what is missing. Nothing here reads standard input, which belongs to the user's command.

at_terminal() {
  [[ -t 0 || -t 2 ]] && (: </dev/tty) 2>/dev/null
}

# Whether to run the command line $1. CLOISTER_INSTALL=yes|no answers in advance.
agreed() {
  case ${CLOISTER_INSTALL:-} in
    yes) return 0 ;;
    no) return 1 ;;
    '') at_terminal || return 0 ;;
    *) die "CLOISTER_INSTALL must be yes or no, not '$CLOISTER_INSTALL'." ;;
  esac
  local answer
  printf 'cloister: some tools are missing. This would install them:\n  %s\nRun it? [Y/n] ' "$1" >/dev/tty
  read -r answer </dev/tty && [[ $answer =~ ^([Yy]([Ee][Ss])?)?$ ]]
}

# Runs the command line $1 if that is agreed and the rest of the arguments, a check of permission, succeeds. Otherwise,
# or if it fails, leaves the line for the user to run.
offer() {
  local line=$1
  shift
  if "$@" && agreed "$line"; then
    say "running: $line"
    DEBIAN_FRONTEND=noninteractive "$BASH" -c "$line" </dev/null >&2 && return
  fi
  say "to install what is missing, run:"$'\n'"  $line"
}

may_sudo() {
  at_terminal || sudo -n true 2>/dev/null
}

offer_packages() {
  local update='apt-get update' install="apt-get install -y --no-install-recommends $1"
  if ! have apt-get; then
    say "install this system's equivalent of these Debian packages: $1"
  elif [[ $(id -u) == 0 ]]; then
    offer "$update && $install" true
  elif have sudo; then
    offer "sudo $update && sudo $install" may_sudo
  else
    offer "su -c '$update && $install'" false
  fi
}

offer_conda_jdk() {
  local conda prefix
  printf -v prefix %q "$CONDA_JDK"
  for conda in micromamba mamba conda; do
    if have "$conda"; then
      offer "$conda create -q -y -p $prefix --override-channels -c conda-forge openjdk=$JDK_VERSION" true
      return
    fi
  done
}

# Debian has no fsx. Without it, its test skips.
offer_fsx() {
  local cargo=cargo
  have cargo || printf -v cargo %q ~/.cargo/bin/cargo
  [[ ! -e /dev/fuse || -x ~/.cargo/bin/fsx ]] || have fsx || offer "$cargo install --quiet --locked fsx@0.3.2" true
}

# Tries to get what the given purposes need (see missing_for) besides a JDK and Maven, and exits without those two.
set_up() {
  local packages
  packages=$(missing_for java "$@")
  [[ -z $packages ]] || offer_packages "$packages"
  find_jdk || offer_conda_jdk
  find_jdk || die "no JDK $JDK_VERSION found. Debian has one from release 13 on. Elsewhere, unpack any JDK" \
    "$JDK_VERSION (such as Temurin) and set JAVA_HOME to it, or install micromamba or conda and run this again."
  have mvn || die "cannot build without Maven."
}

# As set_up, but exits if anything is still missing.
require() {
  local packages
  set_up "$@"
  packages=$(missing_for "$@")
  [[ -z $packages ]] || die "cannot go on without: $packages"
}
