#compdef cloister
# Zsh completion for cloister, generated from its commands.

# Completes what follows the command $1.
_cloister_after() {
  local curcontext=$curcontext state state_descr line
  local -a subcommands specs
  local -A opt_args
  case $1 in
@TABLE@
    *) return 1 ;;
  esac

  if (( ! $#subcommands )); then
    _arguments -S $specs '*: :_files'
    return
  fi
  _arguments -C $specs '(-): :->command' '(-)*:: :->rest' && return
  case $state in
    command) _describe command subcommands ;;
    rest) _cloister_after "$1 $line[1]" ;;
  esac
}

_cloister_after cloister
