#import <Foundation/Foundation.h>

@interface Root : NSObject {
  BOOL _flag;
}
@end

@implementation Root
@end

@interface Shape : Root {
  double _scale;
}
@end

// Neither ivar may pass this category: it would lose one or capture the other.
static BOOL _hidden;

@implementation Shape (Scaling)
- (double)scale {
  return _hidden ? 0 : _scale;
}
@end

@implementation Shape {
  BOOL _hidden;
  double _angle;
}
@end
