#include "base/files.h"
#include "os/process.h"
