#import <Foundation/Foundation.h>

@interface Window : NSObject
@end

@implementation Window {
  long _panes[PANES];
#if __is_target_environment(macabi)
  int _titleBar;
#endif
}
@end
