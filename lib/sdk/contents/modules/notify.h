#include <notify.h>
