# shellcheck shell=bash
# The templates in packaging/.

# Prints the template $1, with each @KEY@ replaced as the arguments KEY=value say. Every one may use the versions.
fill() {
  local text pair
  text=$(<"$ROOT/packaging/$1")
  for pair in "VERSION=$VERSION" "JDK_VERSION=$JDK_VERSION" "${@:2}"; do
    text=${text//"@${pair%%=*}@"/"${pair#*=}"}
  done
  printf '%s\n' "$text"
}
