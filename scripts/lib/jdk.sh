# shellcheck shell=bash
# Finding a JDK, whichever one is the machine's default.

CONDA_JDK=$ROOT/.jdk

# Whether $1 is a JDK, not a mere runtime, whose version compares to ours by the operator $2.
is_jdk() {
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  local line
  while read -r line || [[ -n $line ]]; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      test "${BASH_REMATCH[1]}" "$2" "$JDK_VERSION"
      return
    fi
  done <"$1/release"
  return 1
}

# Exports JAVA_HOME: our version if it is anywhere, else a later one. Fails if there is neither.
find_jdk() {
  local usual=/usr/lib/jvm:/usr/java:/opt:/Library/Java/JavaVirtualMachines:~/.jdks:~/.sdkman/candidates/java
  local homes=("${JAVA_HOME:-}") folders folder javac comparison home
  if javac=$(command -v javac); then
    javac=$(readlink -f "$javac")
    homes+=("${javac%/bin/javac}")
  fi
  IFS=: read -ra folders <<<"${CLOISTER_JDK_PATH:-$usual}"
  for folder in "${folders[@]}"; do
    homes+=("$folder"/* "$folder"/*/Contents/Home)
  done
  homes+=("$CONDA_JDK/lib/jvm")

  for comparison in -eq -gt; do
    for home in "${homes[@]}"; do
      if is_jdk "$home" "$comparison"; then
        export JAVA_HOME=$home
        return 0
      fi
    done
  done
  return 1
}
