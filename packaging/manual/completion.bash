# shellcheck shell=bash
# Completes nvcc-shim in bash, with or without bash-completion. Commands and options come from the program's help.

# Offers those lines of standard input that begin with the current word.
_nvcc_shim_offer() {
  local candidate
  while IFS= read -r candidate; do
    if [[ $candidate == "$current"* ]]; then COMPREPLY+=("$candidate"); fi
  done
}

# Offers what compgen finds with the option $1.
_nvcc_shim_paths() {
  compopt -o filenames 2>/dev/null
  _nvcc_shim_offer < <(compgen "$1" -- "$current")
}

# Completes what the help calls $1.
_nvcc_shim_value() {
  case $1 in
    MODE) _nvcc_shim_offer < <(printf '%s\n' repair cover only) ;;
    LEVEL) _nvcc_shim_offer < <(printf '%s\n' quiet warn info debug) ;;
    SHELL) _nvcc_shim_offer < <(printf '%s\n' sh fish) ;;
    LIST) _nvcc_shim_offer < <(printf '%s\n' auto none) ;;
    VERSION) _nvcc_shim_offer <<<auto ;;
    TOOLKIT)
      _nvcc_shim_offer < <("$shim" toolkits --json 2>/dev/null | sed -n 's/^ *"version": "\([0-9.]*\)".*/\1/p')
      if [[ $current == */* ]]; then _nvcc_shim_paths -f; fi
      ;;
    DIR | DIRS) _nvcc_shim_paths -d ;;
    COMMAND | COMPILER | PROGRAM) _nvcc_shim_paths -c ;;
    FILE | LOG | PATH | NVCC-ARGUMENTS) _nvcc_shim_paths -f ;;
  esac
}

# Completes a word after the command. Bash makes three words of --name=value.
_nvcc_shim_argument() {
  local help operand='' value='' ended='' word
  help=$("$shim" "${COMP_WORDS[1]}" --help 2>/dev/null) || return
  [[ $help =~ Usage:[^$'\n']*[\ [](COMMAND|COMPILER|TOOLKIT|LOG|PATH|NVCC-ARGUMENTS) ]] && operand=${BASH_REMATCH[1]}
  for word in "${COMP_WORDS[@]:2:COMP_CWORD-2}"; do
    if [[ $word == = ]]; then
      continue
    elif [[ $value ]]; then
      value=''
    elif [[ $word == -- ]]; then
      ended=1
    elif [[ $ended || $word != -* ]]; then
      ended=1 operand=FILE
    elif [[ $help =~ $'\n  '"$word"\ ([A-Z]+) ]]; then
      value=${BASH_REMATCH[1]}
    fi
  done
  if [[ $value || $ended || ($operand && $current != -*) ]]; then
    _nvcc_shim_value "${value:-$operand}"
  else
    _nvcc_shim_offer < <(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help" && echo --help)
  fi
}

_nvcc_shim() {
  local shim=${1/#\~/$HOME} current=${2#=}
  COMPREPLY=()
  if ((COMP_CWORD > 1)); then
    _nvcc_shim_argument
  elif [[ $current == -* ]]; then
    _nvcc_shim_offer < <(printf '%s\n' --help --version)
  else
    _nvcc_shim_offer < <("$shim" --help 2>/dev/null | sed -n '/^Commands/,/^$/s/^  \([a-z-]*\).*/\1/p')
  fi
}

complete -F _nvcc_shim nvcc-shim
