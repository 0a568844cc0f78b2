#import <Foundation/Foundation.h>

// Clang ends this block with a zero-width bit-field that is not in the text.
@interface Flags : NSObject {
  unsigned _open : 1;
  id _p;
  id _q;
  unsigned _dirty : 1;
}
@end

@implementation Flags
@end
