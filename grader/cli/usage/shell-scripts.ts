// Both scripts ask `grader __complete` (complete.ts) what fits, and leave the names of files to the shell.

const bash = String.raw`_grader() {
  local mode word rest typed=§{COMP_WORDS[COMP_CWORD]} program=$1
  [[ $typed == = ]] && typed=
  type -P "$program" >/dev/null || program=grader
  COMPREPLY=()
  {
    read -r mode
    while IFS=$'\t' read -r word rest; do COMPREPLY+=("$word"); done
  } < <("$program" __complete "§{COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  if [[ $mode == words ]]; then
    compopt +o default 2>/dev/null
  elif ((§{#COMPREPLY[@]})); then
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$typed")
  fi
  return 0
}
complete -o default -F _grader grader
`;

const zsh = String.raw`#compdef grader
_grader() {
  local -a lines candidates
  local line found=1
  lines=("§{(@f)$("§{(Q)words[1]}" __complete "§{(@Q)words[2,CURRENT]}" 2>/dev/null)}")
  compset -P '--[^=]#='
  for line in "§{(@)lines[2,-1]}"; do
    candidates+=("§{§{§{line//:/\\:}%$'\t'}/$'\t'/:}")
  done
  (($#candidates)) && _describe grader candidates && found=0
  [[ $lines[1] != words ]] && _files && found=0
  return found
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
  _grader "$@"
else
  (($+functions[compdef])) || { autoload -Uz compinit && compinit -i; }
  compdef _grader grader
fi
`;

/** Above, § stands for a dollar sign that would otherwise start a substitution here. */
export function scriptFor(shell: 'bash' | 'zsh'): string {
  return { bash, zsh }[shell].replaceAll('§', '$');
}
