# shellcheck shell=bash
# The files that the linters and formatters work on. Each function runs its arguments as a command on them, from the root.

on_cpp_sources() {
  find native -name target -prune -o -type f \( -name '*.cc' -o -name '*.cpp' -o -name '*.c' -o -name '*.h' -o -name '*.hpp' \) \
    -exec "$@" {} +
}

on_shell_scripts() {
  find cloister .ci/run scripts packaging/bin/cloister -type f ! -name jvm.options -exec "$@" {} +
}
