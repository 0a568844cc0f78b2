#import <Foundation/Foundation.h>

@interface Toolbar : NSObject
@end

@implementation Toolbar {
  int _style;
}
@end
