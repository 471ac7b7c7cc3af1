# shellcheck shell=sh

test_rows_are_in_file_order() {
    fixture chest.omf
    equal 'path id offset size compression
motion_keys 0xe 0 219 -
motions/count 0x0 8 4 -
motions/idle/keys 0x1 20 51 -
motions/open/keys 0x2 79 140 -
params 0xf 227 118 -' "$(xr-chunks --header chest.omf | tr '\t' ' ')"
}

test_an_unknown_file_has_its_nesting_guessed() {
    hex 05000000 09000000 07000000 01000000 ff 06000080 02000000 abcd >unknown
    equal 'unknown:0x5 0x5 0 9 -
unknown:0x5/0x7 0x7 8 1 -
unknown:0x80000006 0x6 17 2 flag_only' "$(xr-chunks -H unknown | tr '\t' ' ')"
}

test_a_file_without_chunks_is_an_error() {
    fixture blade.dm
    exits 1 'no chunks; its format is dm' xr-chunks blade.dm
}
