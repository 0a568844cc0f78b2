#import <Foundation/Foundation.h>

@interface Row : NSObject
@end

@implementation Row {
  id _cells[WIDTH];
}
@end
