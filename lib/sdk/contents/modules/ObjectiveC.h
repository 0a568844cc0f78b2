#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <objc/message.h>
