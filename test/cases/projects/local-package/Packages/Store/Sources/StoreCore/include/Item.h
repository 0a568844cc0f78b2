#import <Foundation/Foundation.h>

@interface Item : NSObject
@end
