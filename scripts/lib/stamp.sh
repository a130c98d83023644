# shellcheck shell=bash disable=SC2034 # The scripts that source this use its paths.
# Whether the last build still stands. Its stamp has three lines: the sources' checksum, the SGX SDK that it used, and
# the native part's state, which is "built" or "lacks" followed by the packages that were missing.

CLI_JAR=$ROOT/app/cli/target/run/cloister.jar
AOT_CACHE=${CLI_JAR%.jar}.aot
DESKTOP_JAR=$ROOT/app/desktop/target/cloister-desktop.jar
PACKAGE_PARTS=$ROOT/packaging/target/parts
NATIVE_LIBRARIES=$ROOT/native/target/lib
STAMP=$ROOT/app/cli/target/build.stamp

# By content, so that neither a checkout's new times nor a restored file's old ones mislead it.
source_checksum() (
  cd "$ROOT" || exit
  shopt -s nullglob
  find .mvn pom.xml scripts/{native,lib/jvm.options} native {.,*,app/*}/src/mai[n] app/*/pom.xml ./*/pom.xml \
    -name target -prune -o -type f -exec cksum {} + | LC_ALL=C sort | cksum
)

# Sets stamped_checksum, stamped_sdk and stamped_native.
read_stamp() {
  [[ -r $STAMP ]] && { read -r stamped_checksum && read -r stamped_sdk && read -r stamped_native; } <"$STAMP"
}

write_stamp() {
  printf '%s\n' "$1" "${SGX_SDK:-}" "$2" >"$STAMP.new"
  mv "$STAMP.new" "$STAMP"
}

native_shortfall() {
  local packages
  packages=$(missing_for native)
  echo "lacks${packages:+ $packages}"
}

# A shell without SGX_SDK keeps the last build's enclaves; an empty value asks for a build without them.
build_is_current() {
  read_stamp || return 1
  [[ -f $CLI_JAR && $stamped_checksum == "$(source_checksum)" && $stamped_sdk == "${SGX_SDK-$stamped_sdk}" ]] || return 1
  if [[ $stamped_native == built ]]; then
    [[ -d $NATIVE_LIBRARIES ]]
  else
    [[ $stamped_native == "$(native_shortfall)" ]]
  fi
}
