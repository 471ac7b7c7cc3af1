# Copies C source, and makes each function append FILE:LINE to the file that $XR_ENTERED names when
# it is first entered. LINE is that of its opening brace. Usage: awk -v file=FILE -f trace.awk SOURCE
BEGIN {
    print "#include <errno.h>\n#include <stdio.h>\n#include <stdlib.h>"
    print "static void note_entry(const char *row)\n{"
    print "    const int before = errno;"
    print "    FILE *const out = getenv(\"XR_ENTERED\") ? fopen(getenv(\"XR_ENTERED\"), \"a\") : NULL;"
    print "    if (out) { fputs(row, out); fclose(out); }"
    print "    errno = before;\n}"
}

{ print }

$0 == "{" { print "static int entered; if (!entered) { entered = 1; note_entry(\"" file ":" FNR "\\n\"); }" }
