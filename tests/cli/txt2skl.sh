# shellcheck shell=sh
# Rows as spreadsheets save them. A camera moves 1.5 along x in two seconds.

gives_the_path() {
    printf '%b' "$1" >rows
    exits 0 "${2-}" xr-txt2skl -o path.anm rows
    [ -n "${2-}" ] || equal '' "$(cat stderr)"
    near '30 1 0.75 0 0' "$(xr-skl2txt path.anm | sed -n 31p | cut -f 3-7)"
    equal 61 "$(xr-skl2txt path.anm | grep -c .)"
}

is_refused() {
    printf '%b' "$1" >rows
    exits 1 "$2" xr-txt2skl -o path.anm rows
    absent path.anm
}

test_titles() {
    gives_the_path 'Camera, take 2;\r\n;\r\ntime;x\r\n0;0\r\n2;1,5\r\n'
    gives_the_path 'sep=,\n"Saved 29 12 2026 at 10",\ntime , x\n0,0\n2,1.5\n'
    gives_the_path 'The motion frame by frame\ntime\tx\n0\t0\n2\t1.5\n'
    gives_the_path '\t\t\n\ttime\tx\t\t\n\t0\t0\t\t\n\t2\t1.5\t\t\n\t\t\n'
    gives_the_path '1;9\ntime;x\n0;0\n2;1,5\n' 'line 1: everything above the header'
    gives_the_path 'Path\n- - 0 0 0 0 0 0 0 0\n- - 60 2 1.5 0 0 0 0 0\n' 'line 1: text that belongs to no column'
}

test_columns_of_notes() {
    gives_the_path 'time,notes,x\n0,"a; b, ""c""",0\n2,"two\nlines",1.5\n' 'notes'
    gives_the_path 'time\tx\tnotes\n0\t0\t"\n2\t1.5\t"\n' 'notes'
    gives_the_path 'time,x,notes\n0,0,slow; or not\n2,1.5\n' 'notes'
    gives_the_path 'time x notes\n0 0 starts at 0\n2 1.5\n' 'notes'
    gives_the_path 'time;x;\n0;0;\n2;1,5;\0344\0340\n' 'line 3: text that belongs to no column'
    gives_the_path 'time x hedaing\n0 0 1\n2 1.5 1\n' 'hedaing'
}

test_lines_of_notes() {
    gives_the_path 'time;x\ns;m\n0;0\nnow faster;\n2;1,5\nMade by me, in a hurry\n' 'lines with such text: 3'
    gives_the_path 'notes;time;x\n;0;0\n#1;1;9\n;2;1,5\n' 'line 3: text that belongs to no column'
    gives_the_path 'time x\n0 0\nx time\n1.5 2\n'
}

test_what_may_be_misread_is_refused() {
    is_refused 'time,x\n0,0\n2,1,5\n' 'line 3: expected 2 columns, found 3'
    is_refused 'time,x,notes\n0,0,a\n2,1,5,b\n' 'line 3: expected 3 columns, found 4'
    is_refused 'time,notes,x\n0,"a\nb",0\n2,,\n' 'line 4: expected a number'
    is_refused 'time\tx\n0\t0.5\n2\t1,234\n' 'line 3: the comma in'
    is_refused 'time;x\n0;0\n#REF!;1\n' 'line 3: expected a number'
    is_refused 'time;x\n0;0\nlater;far\n' 'line 3: expected a number'
    is_refused 'time;x;x\n0;0;0\n' 'two columns are called'
    is_refused 'motion;time\nfly;0\n;2\n' 'line 3: the cell of the motion is empty'
    is_refused '- - 0 0 0 0 0 0 0\n- - 60 2 1.5 0 0 0 0 0\n' 'line 1: expected 11 columns'
}
