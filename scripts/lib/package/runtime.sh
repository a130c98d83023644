# shellcheck shell=bash
# The Java runtime of the Linux packages, and the caches that let it start quickly.

# What jdeps finds in the jars, then what is loaded by name: users' character sets, and their formats of dates.
RUNTIME_MODULES=java.base,java.desktop,java.logging,java.management,java.net.http,java.security.jgss,java.sql,java.xml
RUNTIME_MODULES+=,jdk.jfr,jdk.net,jdk.security.auth,jdk.unsupported,jdk.charsets,jdk.localedata

# Makes the folder $1.
cut_runtime() {
  if [[ -d $JAVA_HOME/jmods || $("$JAVA_HOME/bin/jlink" --help) == *'run-time image enabled'* ]]; then
    # Debian's modules have hundreds of megabytes of debugging symbols.
    "$JAVA_HOME/bin/jlink" --add-modules "$RUNTIME_MODULES" --no-header-files --no-man-pages \
      '--exclude-files=**.debuginfo' --output "$1" || return
  else
    # conda-forge's JDK gives jlink nothing to link, so all its modules go in.
    mkdir "$1" && cp -RL "$JAVA_HOME"/{bin,conf,legal,lib,release} "$1/" || return
    rm -rf "$1"/lib/{src.zip,ct.sym,fonts,server/*.jsa}
  fi
  find "$1/bin" ! -type d ! -name java -delete
  # JavaFX needs java.desktop for its beans. AWT's drawing and sound would tie the package to the builder's libraries.
  rm -f "$1"/lib/lib{awt_xawt,fontmanager,freetype,javajpeg,jawt,jsound,lcms,mlib_image,splashscreen}.so
}

# Adds the runtime and the caches to the folder $1, which has the jar and the native libraries.
add_runtime() {
  local java=$1/runtime/bin/java jar=$1/cloister.jar log=$ROOT/target/runtime.log
  # The first cache is the JDK's own, for the window. The checkout's second would fit neither this runtime nor this jar.
  if ! {
    cut_runtime "$1/runtime" && "$java" -Xshare:dump && train_aot_cache "$java" "$1/native" "$jar"
  } >"$log" 2>&1 </dev/null; then
    tail -n 20 "$log" >&2
    die "no working runtime could be made of $JAVA_HOME: see $log."
  fi
  echo "$(stat -c %Y "$jar") $(cksum <"$jar")" >"$1/cloister.aot.stamp"
}
