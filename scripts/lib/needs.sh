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
  have_header bearssl.h || echo libbearssl-dev
  have cargo || [[ -x ~/.cargo/bin/cargo ]] || echo cargo
}

# All that the window needs without a display.
missing_for_text() {
  have_library libpangoft2-1.0.so.0 || echo libpangoft2-1.0-0 fonts-dejavu-core
}

missing_for_desktop() {
  missing_for_text
  have_library libgtk-3.so.0 || echo libgtk-3-0
  have_library libXtst.so.6 || echo libxtst6
  [[ $OSTYPE != linux* ]] || have xdg-open || echo xdg-utils
  [[ ! -e /dev/fuse ]] || have fusermount3 || echo fuse3
}

missing_for_packaging() {
  missing_for_native
  have dpkg-shlibdeps || echo dpkg-dev
  have zip || echo zip
  have unzip || echo unzip
  # The package's dependencies are read off the libraries that JavaFX links to.
  missing_for_desktop
}

missing_for_tests() {
  missing_for_native
  ! native_is_supported || have_header gtest/gtest.h || echo libgtest-dev
  [[ ! -e /dev/fuse ]] || have fusermount3 || echo fuse3
  missing_for_text
  have git || echo git
  have rsync || echo rsync
  have sqlite3 || echo sqlite3
  have litmus || echo litmus
  have rclone || echo rclone
  have jq || echo jq
  have script || echo bsdutils
  have curl || echo curl
  have cadaver || echo cadaver
  have swtpm || echo swtpm
  have tpm2_quote || echo tpm2-tools
  ! native_is_supported || missing_for_package_tests
}

missing_for_package_tests() {
  missing_for_packaging
  have xvfb-run || echo xvfb
  have xauth || echo xauth
  have xwininfo || echo x11-utils
  have desktop-file-validate || echo desktop-file-utils
  have groff || echo groff-base
  have zsh || echo zsh
  have fish || echo fish
}

missing_for_linters() {
  have clang-format || echo clang-format
  have shellcheck || echo shellcheck
}

# Prints, on one line, what is missing for the given purposes: java, native, desktop, packaging, tests or linters.
missing_for() {
  local purpose
  for purpose in "$@"; do
    "missing_for_$purpose"
  done | awk '!seen[$0]++' | paste -sd ' ' -
}
