# Bash completion for cloister, generated from its commands.

# Sets the subcommands of the command $1, and its options by what follows them: nothing, a path, or another value.
_cloister_describe() {
  case $1 in
@TABLE@
  esac
}

_cloister() {
  local command=cloister commands flags paths values word option='' i
  local typed=${COMP_WORDS[COMP_CWORD]}
  _cloister_describe "$command"
  for ((i = 1; i < COMP_CWORD; i++)); do
    word=${COMP_WORDS[i]}
    if [[ -n $option ]]; then
      # Bash makes three words of --option=value.
      [[ $word == = ]] || option=''
    elif [[ -n $word && " $paths $values " == *" $word "* ]]; then
      option=$word
    elif [[ -n $word && " $commands " == *" $word "* ]]; then
      command+=" $word"
      _cloister_describe "$command"
    fi
  done

  COMPREPLY=()
  if [[ -n $option ]]; then
    [[ " $paths " != *" $option "* ]] || compopt -o default
  elif [[ $typed == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$flags $paths $values" -- "$typed")
  elif [[ -n $commands ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$typed")
  else
    compopt -o default
  fi
}

complete -F _cloister cloister
