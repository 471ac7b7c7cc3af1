#compdef xr-dump xr-info xr-ogf2obj xr-pack
# Written by `make completions`.
case $service in
xr-dump)
    _arguments -s -S \
        \*{-H,--with-filename}'[start each record with FILE\:]' \
        \*{-s,--short}'[fold each table into one record]' \
        \*{-k+,--keys=}'[only records with these keys]:keys: ' \
        \*{-p+,--path=}'[only records at or under these paths]:path: ' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details geom ogf omf dm chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one a core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-info)
    _arguments -s -S \
        \*--motions'[a row for each motion]' \
        \*--header'[name the columns in a first row]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details geom ogf omf dm chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one a core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-ogf2obj)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details ogf dm)' \
        \*{-j+,--jobs=}'[use N threads (default\: one a core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-pack)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--clean'[drop stored values, tails and false compression bits]' \
        \*--force'[write a file even if an index leads nowhere]' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
esac
