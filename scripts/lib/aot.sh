# shellcheck shell=bash
# The JDK's ahead-of-time cache.

# With the Java $1 and the native libraries in $2, writes the cache of the jar $3 beside it: the classes that the demo
# uses, loaded and linked, with their profiles. No object of that run is kept.
train_aot_cache() {
  local cache=${3%.jar}.aot
  "$1" "${JVM_OPTIONS[@]}" "-Dcloister.native=$2" "-XX:AOTCacheOutput=$cache.new" -jar "$3" demo --engine auto &&
    mv "$cache.new" "$cache"
}
