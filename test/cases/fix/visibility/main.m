#import <Foundation/Foundation.h>

@interface Labelled : NSObject {
 @public
  BOOL _open;
  id _owner;
 @private
  id _cache;
  BOOL _stale;
}
@end

@implementation Labelled
@end

@interface Boundary : NSObject {
 @public
  id _owner;
  BOOL _open;
 @private
  id _cache;
  BOOL _stale;
}
@end

@implementation Boundary
@end

@interface Apart : NSObject {
 @public
  BOOL _open;
 @protected
  id _owner;
  id _cache;
 @private
  BOOL _stale;
}
@end

@implementation Apart
@end
