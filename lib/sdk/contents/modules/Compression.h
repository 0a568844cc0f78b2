#include <compression.h>
