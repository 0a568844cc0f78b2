// Prints what the running runtime and allocator say about some classes.
#import <Foundation/Foundation.h>
#include <malloc.h>
#include <objc/runtime.h>

typedef float Lanes __attribute__((vector_size(16)));

@interface Empty : NSObject
@end
@interface OneChar : NSObject { char _a; }
@end
@interface InPadding : OneChar { char _b; short _c; }
@end
@interface NothingMore : InPadding
@end
@interface Mixed : NothingMore { id _object; int _count; long _total; BOOL _done; }
@end
@interface Bits : NSObject { unsigned _x : 3, _y : 7; char _tag; long long _wide : 40; }
@end
@interface Wide : NSObject { char _tag; long double _exact; Lanes _lanes; char _end; }
@end
@interface Nested : NSObject { char _tag; NSRange _range; struct { char a; double b; } _pair; }
@end
@interface Large : NSObject { char _bytes[1000]; }
@end
@interface Job : NSOperation { int _step; }
@end
@interface Stream : NSXMLParser { BOOL _open; }
@end

@implementation Empty @end
@implementation OneChar @end
@implementation InPadding @end
@implementation NothingMore @end
@implementation Mixed @end
@implementation Bits @end
@implementation Wide @end
@implementation Nested @end
@implementation Large @end
@implementation Job @end
@implementation Stream @end

// The retain count lies in a header of this size, in front of the object.
enum { HeaderSize = 16 };

int main(int argc, char **argv) {
  for (int i = 2; i < argc; ++i) {
    Class cls = objc_getClass(argv[i]);
    // A reused block can be larger than asked for; the least of many is not.
    size_t usable = SIZE_MAX;
    for (int tries = 0; tries < 200; ++tries) {
      id object = NSAllocateObject(cls, atoi(argv[1]), NULL);
      usable = MIN(usable, malloc_usable_size((char *)object - HeaderSize));
    }
    printf("%s %zu %zu", argv[i], class_getInstanceSize(cls), usable);
    unsigned count = 0;
    Ivar *ivars = class_copyIvarList(cls, &count);
    for (unsigned k = 0; k < count; ++k)
      printf(" %s@%td", ivar_getName(ivars[k]), ivar_getOffset(ivars[k]));
    printf("\n");
  }
}
