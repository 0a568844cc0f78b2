#import "Post.h"

@implementation Post {
  BOOL _edited;
  NSDate *_created;
  BOOL _shared;
  double _score;
  BOOL _seen;
}
@end
