# shellcheck shell=bash
# share/doc/cloister: the manual, the source, and the notices of what others wrote. Each function fills the folder $1.

add_documents() {
  mkdir -p "$1/third-party"
  cp -R ./*.md LICENSE docs "$1/"
  fill notices/copyright >"$1/copyright"
  source_files | tar --null --files-from=- --ignore-failed-read --transform="s,^,cloister-$VERSION/,S" \
    --owner=0 --group=0 --numeric-owner -c | gzip -n >"$1/source.tar.gz"

  cp -R "$PACKAGE_PARTS"/third-party/* packaging/notices/README.txt "$1/third-party/"
  add_licence_texts "$1/third-party/licenses"
}

# Those that the class Notices points to.
add_licence_texts() {
  local openjdk=$JAVA_HOME/legal/java.base/LICENSE
  # Debian's JDK has it in its copyright file.
  [[ -f $openjdk ]] || openjdk=$JAVA_HOME/docs/copyright
  mkdir -p "$1"
  cp /usr/share/common-licenses/{Apache-2.0,GPL-3,LGPL-3} "$1/"
  cp "$openjdk" "$1/GPL-2-with-Classpath-Exception"
  {
    printf 'The copyright holders are those whom ../libraries.txt or ../README.txt names for the work.\n\n'
    sed -n '/^Permission is hereby granted/,$p' "$PACKAGE_PARTS/third-party/java/slf4j-api/LICENSE.txt"
  } >"$1/MIT"
}

# In a clone only what Git knows, so that no stray password file is published.
source_files() {
  if [[ -e .git ]]; then
    git ls-files -z
  else
    find . \( -name target -o -name .jdk \) -prune -o -type f -printf '%P\0'
  fi
}

add_native_notices() {
  local blst=native/target/cmake/crates/blst/blst archive package
  mkdir -p "$1"
  sed -n '1,/\*\//p' "$blst/blst/src/server.c" >"$1/blst.txt"
  echo "blst $(sed -n 's/^version = "\(.*\)"/\1/p' "$blst/Cargo.toml.orig")" >"$1/versions.txt"

  while read -r archive; do
    package=$(dpkg-query --search "$archive") || die "$archive is of no Debian package, so its licence is unknown."
    package=${package%%:*}
    cp "/usr/share/doc/$package/copyright" "$1/${package%-dev}.txt" ||
      die "this system leaves out /usr/share/doc, which has the licence of $package."
    dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$package" >>"$1/versions.txt"
  done < <(sed -n 's/^[A-Z_]*_ARCHIVE:FILEPATH=//p' native/target/cmake/CMakeCache.txt)

  # shellcheck disable=SC2154 # From read_stamp.
  if [[ -d $stamped_sdk/licenses ]]; then
    cp -R "$stamped_sdk/licenses" "$1/intel-sgx-sdk"
  elif [[ -n $stamped_sdk ]]; then
    say "$stamped_sdk has no licenses/ folder, so these packages lack Intel's notices: do not pass them on."
  fi
}

add_runtime_notices() {
  mkdir -p "$1"
  find "$JAVA_HOME/" -maxdepth 1 \( -name release -o -name NOTICE \) -exec cp -t "$1" {} +
}
