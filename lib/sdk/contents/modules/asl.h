#include <asl.h>
