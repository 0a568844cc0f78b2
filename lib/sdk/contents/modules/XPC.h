#include <xpc/xpc.h>
