#import <Foundation/Foundation.h>

@implementation Leaves : NSObject {
  char _tag, (*_read)(int, int), *_name; // Stays with the statement.
  BOOL _last;
}
@end

@implementation Generic : NSObject {
  NSDictionary<NSString *, id> *_first, *_second;
  BOOL _a;
  int _count, _limit;
  BOOL _b;
  int _used, _free, _spare;
}
@end

@implementation Splits : NSObject {
  BOOL _first;
  char *_name, _kind, *_path;
}
@end

@implementation Together : NSObject {
  BOOL _a, _b; // Both move.
  id _p;
  id _q;
  BOOL _c, _d, _e;
}
@end
