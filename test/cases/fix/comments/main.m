#import <Foundation/Foundation.h>

@implementation Documented : NSObject { // Opens the block.
  /// Whether it is shown.
  /// Never set while loading.
  BOOL _shown; // Trailing,
               // and continued.

  NSString *_title; /* Stays. */
  // Also stays.
  NSURL *_link;

  BOOL _dirty; ///< Unsaved.
}
@end

@implementation Inline : NSObject { BOOL _a; id _p; id _q; BOOL _b; /* last */ }
@end

@implementation Mixed : NSObject {
  BOOL _a; // Needs a line of its own.
  id _p; id _q; BOOL _b; id _r; id _s; }
@end
