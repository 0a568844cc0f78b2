#import <Foundation/Foundation.h>

@interface Haptics : NSObject
@end

@implementation Haptics {
  int _style;
}
@end
