#import "Base.h"

@implementation Root
@end

@implementation Base {
  BOOL _hidden;
  double _angle;
}

- (double)scale {
  return _scale;
}
@end
