#compdef nvcc-shim
# Completes nvcc-shim in zsh. Commands and options come from the program's help.

_nvcc_shim_toolkits() {
  local versions=($($shim toolkits --json 2>/dev/null | sed -n 's/^ *"version": "\([0-9.]*\)".*/\1/p'))
  if [[ $PREFIX == */* ]]; then _files; else _describe toolkit versions; fi
}

_nvcc_shim_commands() {
  local -a names=(${(f)"$($shim --help 2>/dev/null | sed -n '/^Commands/,/^$/s/^  \([a-z-]*\)  */\1:/p')"})
  if [[ $PREFIX == -* ]]; then compadd -- --help --version; else _describe command names; fi
}

_nvcc_shim_arguments() {
  # How to complete each thing that the help names.
  local -A actions=(
    MODE '(repair cover only)' LEVEL '(quiet warn info debug)' SHELL '(sh fish)' LIST '(auto none)' VERSION '(auto)'
    TOOLKIT _nvcc_shim_toolkits DIR _directories DIRS _dir_list FILE _files LOG _files
    COMPILER '_command_names -e' PROGRAM '_command_names -e'
  )
  local line MATCH MBEGIN MEND
  local -a match mbegin mend specs=('--help[Show the help of this command.]')
  for line in ${(f)"$($shim $words[1] --help 2>/dev/null)"}; do
    if [[ $line =~ '^  (--[a-z-]+) ([A-Z]+)  +(.*)' ]]; then
      specs+=("*$match[1]=[${match[3]//\]/\\]}]:${(L)match[2]}:${actions[$match[2]]:- }")
    elif [[ $line =~ '^  (--[a-z-]+)  +(.*)' ]]; then
      specs+=("$match[1][${match[2]//\]/\\]}]")
    elif [[ $line == Usage:*COMMAND(|\]) ]]; then
      specs+=('(-)1:command:_command_names -e' '*:file:_files')
    elif [[ $line == Usage:*(NVCC-ARGUMENTS|PATH...) ]]; then
      specs+=('*:file:_files')
    elif [[ $line =~ '^Usage:.*(TOOLKIT|LOG|COMPILER)' ]]; then
      specs+=("1:${(L)match[1]}:$actions[$match[1]]")
    fi
  done
  _arguments -S : $specs
}

local shim=${(Q)words[1]/#\~/$HOME}
if ((CURRENT == 2)); then
  _nvcc_shim_commands
else
  shift words
  ((CURRENT--))
  _nvcc_shim_arguments
fi
