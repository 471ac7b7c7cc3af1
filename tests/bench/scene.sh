# shellcheck shell=sh
# Loading a scene at the editor's limits, and the interpreter against Python.

# scene OBJECTS: each with 512 vertices and 512 planes, spelled as the editor does.
scene() {
    awk -v objects="$1" 'function colour() { return sprintf("%.0f", 4278190080 + int(rand() * 16777216)) }
    function place() { return sprintf("%.3f", rand() * 2000 - 1000) }
    BEGIN {
        for (o = 0; o < objects; o++) {
            print "O(Объект " o ")X(0)Y(0)Z(0)x(0)y(0)z(0)C(" colour() ")"
            for (i = 0; i < 512; i++)
                print "V(V " o * 512 + i ")M(0)X(" place() ")Y(" place() ")Z(" place() ")C(" colour() ")"
            for (i = 0; i < 512; i++) {
                printf "P(P %d)M(0)Q(1)C(%s)", o * 512 + i, colour()
                for (c = 1; c <= 4; c++)
                    printf "%s(V %d)", substr("abcd", c, 1), o * 512 + int(rand() * 512)
                print "h(" colour() ")i(" colour() ")j(" colour() ")l(" colour() ")"
            }
        }
    }'
}

scene 128 >full.txt
scene 32 >quarter.txt
faster "loading 65,536 vertices and planes, against xxd" 0.5 "xr-scene-run full.txt" "xxd full.txt"
within "that, against a quarter of it four times" 1.3 "xr-scene-run full.txt" \
    "for i in 1 2 3 4; do xr-scene-run quarter.txt; done"

# Not a wrapper's start-up time, and inside a function, where Python is quickest.
python=$(python3 -c 'import sys; print(sys.executable)') || {
    echo "skipped: there is no python3"
    exit
}
printf 'def count():\n i = 0\n while i < 5000000:\n  i = i + 1\n print(i)\ncount()\n' >while.py
printf 'def count():\n s = 0\n for i in range(1, 5000001):\n  s = s + i\n print(s)\ncount()\n' >for.py
faster "counting with WHILE, against Python 3" 1 \
    "xr-scene-run --empty -e 'i:=0 WHILE i<5000000 { i:=i+1 } PRINT(i)'" "$python while.py"
faster "that with a local variable" 1 \
    "xr-scene-run --empty -e 'i{} i:=0 WHILE i<5000000 { i:=i+1 } PRINT(i)'" "$python while.py"
faster "summing with FOR, against Python 3" 1 \
    "xr-scene-run --empty -e 's:=0 FOR i:=1 TO 5000000 { s:=s+i } PRINT(s)'" "$python for.py"
