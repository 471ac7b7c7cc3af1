#!/bin/sh
# Writes the completions for a shell from each tool's --help. Usage: generate.sh SHELL TOOL...
# `make completions` runs it. SHELL is bash, zsh, fish, or ps1 for PowerShell.
shell=$1
shift
for tool; do
    "$tool" --help
done | awk -v shell="$shell" -v tools="$*" '
function quoted(text) {
    gsub(/\047/, "\047\\\047\047", text)
    return "\047" text "\047"
}

# The words to offer for an argument, if it is one of a fixed few.
function choices(argument) {
    if (argument == "FORMAT")
        return formats
    return gsub(/\|/, " ", argument) ? argument : ""
}

function kind(argument) {
    if (choices(argument))
        return "words"
    return argument == "DIR" ? "folder" : argument ~ /^(FILE|PLACE|MODEL|SCRIPT)$/ ? "file" : "other"
}

function bash(    i, all, names) {
    for (i = 1; i <= count; i++) {
        all = all (letter[i] ? " -" letter[i] : "") " --" name[i]
        names = (letter[i] ? tool ":-" letter[i] " | " : "") tool ":--" name[i]
        if (kind(argument[i]) == "words")
            print "    " names ") offer=(-W " quoted(choices(argument[i])) ") ;;"
        else if (argument[i] && kind(argument[i]) != "file")
            print "    " names ") offer=(" (argument[i] == "DIR" ? "-d" : "-W \047\047") ") ;;"
    }
    print "    " tool ":*) [[ $2 == -* ]] && offer=(-W " quoted(substr(all, 2)) ") ;;"
}

function zsh(    i, text, action) {
    printf "%s)\n    _arguments -s -S \\\n", tool
    for (i = 1; i <= count; i++) {
        text = help[i]
        gsub(/\[|\]|:/, "\\\\&", text)
        action = kind(argument[i])
        action = action == "words" ? "(" choices(argument[i]) ")" : \
            action == "folder" ? "_files -/" : action == "file" ? "_files" : " "
        text = quoted("[" text "]" (argument[i] ? ":" name[i] ":" action : ""))
        text = (letter[i] ? "{-" letter[i] (argument[i] ? "+" : "") "," : "") \
            "--" name[i] (argument[i] ? "=" : "") (letter[i] ? "}" : "") text
        print "        \\*" text " \\"
    }
    print "        \047*:file:_files\047\n    ;;"
}

function fish(    i, action) {
    for (i = 1; i <= count; i++) {
        action = kind(argument[i])
        action = action == "words" ? " -x -a " quoted(choices(argument[i])) : \
            action == "folder" ? " -x -a \047(__fish_complete_directories)\047" : \
            action == "file" ? " -r" : argument[i] ? " -x" : ""
        print "complete -c " tool (letter[i] ? " -s " letter[i] : "") " -l " name[i] action \
            " -d " quoted(help[i])
    }
}

function powershell(    i) {
    print "    \047" tool "\047 = @("
    for (i = 1; i <= count; i++)
        print "        ,@(\047" (letter[i] ? "-" letter[i] : "") "\047, \047--" name[i] "\047, \047" \
            choices(argument[i]) "\047, \047" doubled(help[i]) "\047)"
    print "    )"
}

function doubled(text) {
    gsub(/\047/, "&&", text)
    return text
}

BEGIN {
    if (shell == "zsh")
        print "#compdef " tools
    print "# Written by `make completions`."
    if (shell == "zsh")
        print "case $service in"
    if (shell == "ps1")
        print "# Each option is its letter, its name, the words that may follow it, and its help.\n" \
            "$global:XrOptions = @{"
    if (shell == "bash")
        print "# shellcheck shell=bash\n_xr() {\n    local offer=(-f) option=$3\n" \
            "    [[ $3 == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n    case ${1##*/}:$option in"
}

/^usage: / { tool = $2; count = 0 }
/^formats: / { formats = substr($0, 10) }

/^  (-., |    )--/ {
    letter[++count] = /^  -/ ? substr($1, 2, 1) : ""
    split(substr($0, 9), parts, /   */)
    split(parts[1], words, " ")
    name[count] = words[1]
    argument[count] = words[2]
    help[count] = parts[2]
}

/^example:/ {
    if (shell == "bash") bash(); else if (shell == "zsh") zsh()
    else if (shell == "fish") fish(); else powershell()
}

END {
    if (shell == "ps1")
        print "}\n" \
            "Register-ArgumentCompleter -Native -CommandName @($XrOptions.Keys | ForEach-Object { $_, \"$_.exe\" }) -ScriptBlock {\n" \
            "    param($word, $command, $cursor)\n" \
            "    $words = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor })\n" \
            "    $before = $words[-1].Extent.Text\n" \
            "    foreach ($option in $global:XrOptions[[IO.Path]::GetFileNameWithoutExtension($words[0].Extent.Text)]) {\n" \
            "        $offers = if ($word.StartsWith(\047-\047)) { $option[0, 1] } elseif ($option[0, 1] -ccontains $before) { -split $option[2] }\n" \
            "        $offers | Where-Object { $_ -and $_.StartsWith($word) } | ForEach-Object {\n" \
            "            [Management.Automation.CompletionResult]::new($_, $_, \047ParameterValue\047, $option[3])\n" \
            "        }\n" \
            "    }\n" \
            "}"
    if (shell == "zsh")
        print "esac"
    if (shell == "bash")
        print "    esac\n    mapfile -t COMPREPLY < <(compgen \"${offer[@]}\" -- \"$2\")\n}\n" \
            "complete -o filenames -F _xr " tools
}'
