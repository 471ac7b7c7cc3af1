# Written by `make completions`.
# shellcheck shell=bash
_xr() {
    local offer=(-f)
    case ${1##*/}:$3 in
    xr-dump:-k | xr-dump:--keys) offer=(-W '') ;;
    xr-dump:-p | xr-dump:--path) offer=(-W '') ;;
    xr-dump:-f | xr-dump:--format) offer=(-W 'details geom ogf omf dm chunks raw') ;;
    xr-dump:-j | xr-dump:--jobs) offer=(-W '') ;;
    xr-dump:*) [[ $2 == -* ]] && offer=(-W '-H --with-filename -s --short -k --keys -p --path -f --format -j --jobs -o --output --help --version') ;;
    xr-info:-f | xr-info:--format) offer=(-W 'details geom ogf omf dm chunks raw') ;;
    xr-info:-j | xr-info:--jobs) offer=(-W '') ;;
    xr-info:*) [[ $2 == -* ]] && offer=(-W '--motions --header -f --format -j --jobs -o --output --help --version') ;;
    xr-ogf2obj:-C | xr-ogf2obj:--directory) offer=(-d) ;;
    xr-ogf2obj:-f | xr-ogf2obj:--format) offer=(-W 'details ogf dm') ;;
    xr-ogf2obj:-j | xr-ogf2obj:--jobs) offer=(-W '') ;;
    xr-ogf2obj:*) [[ $2 == -* ]] && offer=(-W '-o --output -C --directory -n --dry-run -f --format -j --jobs --help --version') ;;
    xr-pack:-C | xr-pack:--directory) offer=(-d) ;;
    xr-pack:*) [[ $2 == -* ]] && offer=(-W '-o --output -C --directory -i --in-place -n --dry-run --clean --force --help --version') ;;
    esac
    mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$2")
}
complete -o filenames -F _xr xr-dump xr-info xr-ogf2obj xr-pack
