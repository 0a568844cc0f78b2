#import <Foundation/Foundation.h>

typedef float Lanes __attribute__((vector_size(16)));

@interface Mixer : NSObject
@property(nonatomic) NSInteger channel;
@end

@implementation Mixer {
  Lanes _gain;
}
@end

@interface Root : NSObject {
  int _kind;
}
@end

@implementation Root
@end

@interface Voice : Root
@property(nonatomic) float pan;
@end

@interface Voice () {
  id _source, _sink;
}
@end

@implementation Voice
@end

// On another platform the macro gives another type.
#define PlatformNumber NSInteger

@interface Label : NSObject
@property(nonatomic) PlatformNumber lines;
@end

@implementation Label {
  Lanes _gain;
}
@end
