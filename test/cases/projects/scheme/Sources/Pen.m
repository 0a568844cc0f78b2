#import <Foundation/Foundation.h>

@interface Pen : NSObject
@end

@implementation Pen {
  long _lines[LINES];
}
@end
