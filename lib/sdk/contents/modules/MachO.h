#include <mach-o/loader.h>
#include <mach-o/dyld.h>
