# Fish completion for cloister, generated from its commands.

# Whether the words so far name the command that the arguments do.
function __cloister_at
    set -l path cloister
    set -l previous ''
    for word in (commandline -opc)[2..]
        if not contains -- $previous @VALUED@
            and contains -- "$path $word" @PATHS@
            set path "$path $word"
        end
        set previous $word
    end
    test $path = "$argv"
end

@RULES@
