# shellcheck shell=bash
# What the machine lacks. Each missing_for_* prints Debian package names, one a line, but looks for the tool itself, so
# that one from any source counts.

is_debian_12() {
  grep -qs '^VERSION_CODENAME=bookworm$' /etc/os-release
}

have_header() {
  have c++ && c++ -E -x c++ - <<<"#if !__has_include(<$1>)"$'\n#error\n#endif' &>/dev/null
}

native_is_supported() {
  [[ $OSTYPE == linux* && $HOSTTYPE == x86_64 ]]
}

missing_for_java() {
  have mvn || echo maven
  find_jdk || is_debian_12 || echo "openjdk-$JDK_VERSION-jdk"
}

missing_for_native() {
  native_is_supported || return 0
  have cmake || echo cmake
  have make || echo make
  have c++ || echo g++
  have_header sodium.h || echo libsodium-dev
  have_header intel-ipsec-mb.h || echo libipsec-mb-dev
  have cargo || [[ -x ~/.cargo/bin/cargo ]] || echo cargo
}

missing_for_tests() {
  missing_for_native
  ! native_is_supported || have_header gtest/gtest.h || echo libgtest-dev
  [[ ! -e /dev/fuse ]] || have fusermount3 || echo fuse3
  have git || echo git
  have rsync || echo rsync
  have sqlite3 || echo sqlite3
  have litmus || echo litmus
  have rclone || echo rclone
}

missing_for_linters() {
  have clang-format || echo clang-format
  have shellcheck || echo shellcheck
}

# Prints, on one line, what is missing for the given purposes: java, native, tests or linters.
missing_for() {
  local purpose
  for purpose in "$@"; do
    "missing_for_$purpose"
  done | paste -sd ' ' -
}
