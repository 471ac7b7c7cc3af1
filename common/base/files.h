#include "base/output.h"
#include "base/path.h"
