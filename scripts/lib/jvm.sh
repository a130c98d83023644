# shellcheck shell=bash
# How Cloister's JVM is started. Its ahead-of-time cache holds only for the options that it was made with.

AOT_CACHE=$ROOT/app/cli/target/run/cloister.aot

JVM_OPTIONS=(
  # A small young generation keeps streaming lean; the old one grows only for what stays alive, such as a large group.
  -XX:+UseSerialGC -Xms64m -Xmn32m -XX:MaxRAMPercentage=50
  # Standard output may be a file's content, and is where the JVM would put its own messages. A cache that no longer
  # fits, as after an update of the JDK, only costs time.
  -Xlog:disable '-Xlog:all=warning,aot*=off,cds*=off:stderr' -XX:+DisplayVMOutputToStderr
  -XX:-UsePerfData
  # A crash report or a core dump would hold keys, and lands in the current folder, which may be synced.
  -XX:+SuppressFatalErrorMessage -XX:-CreateCoredumpOnCrash -XX:+DisableAttachMechanism
  --enable-native-access=ALL-UNNAMED
  --sun-misc-unsafe-memory-access=allow
  "-Dcloister.native=$NATIVE_LIBRARIES"
)

# Keeps the classes that the demo uses, loaded and linked, with their profiles. No object of that run is kept.
train_aot_cache() {
  "$JAVA_HOME/bin/java" "${JVM_OPTIONS[@]}" "-XX:AOTCacheOutput=$AOT_CACHE.new" -jar "$CLI_JAR" demo --engine auto &&
    mv "$AOT_CACHE.new" "$AOT_CACHE"
}
