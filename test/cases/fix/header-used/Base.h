#import <Foundation/Foundation.h>

@interface Root : NSObject {
  BOOL _flag;
}
@end

@interface Base : Root {
  double _scale;
}
@end
