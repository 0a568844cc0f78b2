#import "Base.h"

@interface Derived : Base
@end

@implementation Derived
- (void)reset {
#if 0 // No compiler error would tell that this needs the ivar.
  _scale = 1;
#endif
}
@end
