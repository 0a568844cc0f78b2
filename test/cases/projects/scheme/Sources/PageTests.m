#import <Foundation/Foundation.h>

@interface PageTests : NSObject
@end

@implementation PageTests {
  long _lines[LINES];
}
@end
