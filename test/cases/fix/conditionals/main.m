#import <Foundation/Foundation.h>

#define BOOKKEEPING BOOL _tracked; id _tracker;

@implementation Guarded : NSObject {
  BOOL _a;
  id _p;
#if TARGET_OS_IPHONE
  BOOL _touch;
#else
  id _mouse;
#endif
  id _q;
}
@end

@implementation Inside : NSObject {
#if TARGET_OS_IPHONE
  BOOL _a;
  id _p;
  id _q;
  BOOL _b;
#endif
}
@end

// In another configuration the macro may hide a label or a flexible array.
@implementation Made : NSObject {
  BOOKKEEPING
  id _q;
  BOOL _b;
}
@end

// The property is not there in every configuration, so neither may its ivar be.
@interface Optional : NSObject
#if TARGET_OS_IPHONE
@property(nonatomic) double scale;
#endif
@end

@implementation Optional {
  float __attribute__((vector_size(16))) _gain;
}
@end
