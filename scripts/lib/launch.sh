# shellcheck shell=bash
# What the checkout's launcher and the installed one share. It is shipped beside jvm.options, sourced by an absolute
# path, and must run on macOS's Bash 3.2.

# shellcheck disable=SC2034 # For those who source this.
JDK_VERSION=25
JVM_OPTIONS=("@${BASH_SOURCE[0]%/*}/jvm.options")

# The JVM decodes arguments and file names as the locale says, and no option overrides that. A warning from `locale`
# means that some category is not installed, which leaves the JVM with ASCII too.
if [[ $(locale charmap 2>&1) != UTF-8 ]]; then
  export LC_ALL=C.UTF-8
fi

say() {
  printf 'cloister: %s\n' "$*" >&2
}

die() {
  say "$@"
  exit 1
}

have_library() {
  [[ $OSTYPE != linux* || $(PATH=$PATH:/sbin ldconfig -p 2>&1) == *"$1 "* ]]
}

# Whether these arguments ask for the window.
wants_window() {
  (($# == 0)) && [[ -n ${DISPLAY:-} || $OSTYPE == darwin* ]]
}

# Without OpenGL JavaFX draws in software anyway, but only after a stack trace.
add_window_options() {
  have_library libGL.so.1 && have_library libXxf86vm.so.1 || JVM_OPTIONS+=(-Dprism.order=sw)
}

# Becomes the Java $2, with JVM_OPTIONS, then the user's, then the remaining arguments. $1 is the calling launcher.
exec_java() {
  local extra
  read -ra extra <<<"${CLOISTER_JAVA_OPTS:-}"
  exec "$2" "${JVM_OPTIONS[@]}" "-Dcloister.launcher=$1" ${extra[@]+"${extra[@]}"} "${@:3}"
}
