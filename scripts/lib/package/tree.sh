# shellcheck shell=bash
# What goes where. Each package is a prefix, like /usr or ~/.local, with bin/, lib/cloister/ and share/. None has
# share/cloister, which under ~/.local is the user's profile.

lay_out_common() {
  local lib=$1/lib/cloister
  mkdir -p "$1/bin" "$lib"/{desktop/lib,javafx}
  cp packaging/bin/cloister "$1/bin/"
  cp scripts/lib/{launch.sh,jvm.options} "$CLI_JAR" "$lib/"
  cp "$DESKTOP_JAR" "$lib/desktop/"
  # The launchers choose JavaFX by platform.
  find "${DESKTOP_JAR%/*}/lib" -name '*.jar' ! -name 'javafx-*' -exec cp -t "$lib/desktop/lib" {} +
  add_documents "$1/share/doc/cloister"
}

# The checkout's modes follow its owner's umask.
open_to_all() {
  chmod -R u=rwX,go=rX "$1"
}

lay_out_portable() {
  lay_out_common "$1"
  cp -R "$PACKAGE_PARTS"/javafx/* "$1/lib/cloister/javafx/"
  fill bin/cloister.cmd | sed 's/$/\r/' >"$1/bin/cloister.cmd"
  fill portable.txt >"$1/README.txt"
  open_to_all "$1"
}

lay_out_linux() {
  local lib=$1/lib/cloister
  lay_out_common "$1"
  cp -R packaging/share "$PACKAGE_PARTS/share" "$1/"
  gzip -9n "$1/share/man/man1/cloister.1"

  # Beside its jars JavaFX finds its libraries, and need not unpack them into the user's home.
  cp -R "$PACKAGE_PARTS/javafx/linux" "$lib/javafx/"
  unzip -q "$lib"/javafx/linux/javafx-graphics*.jar '*.so' -d "$lib/javafx/linux"

  # Unstripped: they are the files that were tested, and an enclave is measured.
  cp -R "$NATIVE_LIBRARIES" "$lib/native"
  add_native_notices "$1/share/doc/cloister/third-party/native"
  add_runtime "$lib"
  add_runtime_notices "$1/share/doc/cloister/third-party/runtime"
  find "$lib" -name '*.so' -exec chmod a-x {} +
  open_to_all "$1"
}
