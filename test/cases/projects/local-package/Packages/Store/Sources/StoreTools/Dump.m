#import <Foundation/Foundation.h>

@interface Dump : NSObject
@end

@implementation Dump {
  int _level;
}
@end
