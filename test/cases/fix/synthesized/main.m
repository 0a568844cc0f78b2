#import <Foundation/Foundation.h>

typedef float Lanes __attribute__((vector_size(16)));

@interface Mixer : NSObject
@property(nonatomic, weak) id<NSObject> delegate;
@end

@implementation Mixer {
  Lanes _gain;
}
@end

typedef struct {
  double x, y, z;
} Position;

@interface Voice : NSObject
@property(nonatomic) Lanes gain;
@property(nonatomic) Position position;
@end

@implementation Voice // No braces yet.

- (void)reset {
  _position.x = 0;
}
@end

// A Class that is declared by hand is not retained unless it says so.
@interface Factory : NSObject
@property(nonatomic, strong) Class product;
@end

@implementation Factory {
  Lanes _gain;
}
@end

// On another platform the macro gives another type.
#define PlatformText NSString

@interface Label : NSObject
@property(nonatomic, copy) PlatformText *text;
@end

@implementation Label {
  Lanes _gain;
}
@end
