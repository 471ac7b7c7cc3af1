# shellcheck shell=sh
# The completions for PowerShell, which make lint cannot parse as it does those of the other shells.

# offers LINE: what PowerShell offers at the end of that line.
offers() {
    LINE=$1 SCRIPT=$TESTS_DIR/../completions/xr.ps1 HOME=$PWD DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
        POWERSHELL_TELEMETRY_OPTOUT=1 pwsh -NoProfile -Command - <<'END'
. $env:SCRIPT; (TabExpansion2 $env:LINE $env:LINE.Length).CompletionMatches.CompletionText -join ' '
END
}

test_options_their_words_and_files_are_offered() {
    command -v pwsh >/dev/null || skip 'PowerShell is not installed'
    : >dog.ogf
    offers 'xr-pack.exe --o' >offered
    has offered '--output --overwrite'
    offers 'xr-lint --game c' >offered
    has offered 'cs cop'
    offers 'xr-dump -s do' >offered
    has offered dog.ogf
}
