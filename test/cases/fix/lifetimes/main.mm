#import <Foundation/Foundation.h>

struct Lock {
  Lock();
  ~Lock();
  char state;
};

// Only a change to the order of destruction would close these holes.
@implementation Ordered : NSObject {
  Lock _first;
  id _p;
  Lock _second;
  id _q;
}
@end

@implementation Movable : NSObject {
  BOOL _flag;
  id _p;
  Lock _lock;
  id _q;
}
@end
