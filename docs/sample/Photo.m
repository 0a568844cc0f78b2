#import "Post.h"

@implementation Photo
@end

@implementation PostCell
@end
