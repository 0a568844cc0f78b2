#import <Foundation/Foundation.h>

@interface Page : NSObject
@end

@implementation Page {
  long _lines[LINES];
}
@end
