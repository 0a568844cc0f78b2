// Compiles only if the built-in SDK has Darwin's sizes on the target.
#import <CoreLocation/CoreLocation.h>
#import <CoreMedia/CoreMedia.h>
#import <Foundation/Foundation.h>
#import <SceneKit/SceneKit.h>
#import <netinet/in.h>
#import <os/lock.h>
#import <simd/simd.h>
#if TARGET_OS_OSX
#import <Cocoa/Cocoa.h>
#else
#import <UIKit/UIKit.h>
#endif

#define CHECK(condition) _Static_assert(condition, #condition)
#define LAYOUT(type, size, alignment) CHECK(sizeof(type) == (size) && _Alignof(type) == (alignment))
#define WORD sizeof(void *)
#define BY_WIDTH(wide, narrow) (WORD == 8 ? (wide) : (narrow))

LAYOUT(BOOL, 1, 1);
LAYOUT(NSInteger, WORD, WORD);
LAYOUT(CGFloat, WORD, WORD);
LAYOUT(CGRect, 4 * WORD, WORD);
LAYOUT(CGAffineTransform, 6 * WORD, WORD);
LAYOUT(NSRange, 2 * WORD, WORD);
LAYOUT(NSTimeInterval, 8, 8);
LAYOUT(NSDecimal, 20, BY_WIDTH(4, 2)); // On 32-bit ARM a bit-field adds no alignment.
LAYOUT(NSTextAlignment, WORD, WORD);
LAYOUT(CGLineCap, 4, 4);
LAYOUT(CLAuthorizationStatus, 4, 4);
LAYOUT(CLLocationCoordinate2D, 16, 8);
LAYOUT(CMTime, 24, 4);
LAYOUT(CMTimeRange, 48, 4);
LAYOUT(AudioStreamBasicDescription, 40, 8);
LAYOUT(SCNVector3, TARGET_OS_OSX ? 24 : 12, TARGET_OS_OSX ? 8 : 4);
LAYOUT(simd_float3, 16, 16);
LAYOUT(simd_double4x4, 128, 16);
LAYOUT(simd_packed_float4, 16, 4);
LAYOUT(os_unfair_lock, 4, 4);
LAYOUT(pthread_mutex_t, BY_WIDTH(64, 44), WORD);
LAYOUT(pthread_rwlock_t, BY_WIDTH(200, 128), WORD);
LAYOUT(struct sockaddr_in6, 28, 4);
LAYOUT(int_fast16_t, 2, 2);
CHECK(CMSG_SPACE(sizeof(int)) == 16 && INT64_MIN < 0 && UINT32_MAX + 1 == 0);
#if TARGET_OS_OSX
LAYOUT(NSRect, 32, 8);
LAYOUT(NSEdgeInsets, 32, 8);
LAYOUT(NSEventModifierFlags, 8, 8);
LAYOUT(CGDirectDisplayID, 4, 4);
#else
LAYOUT(UIEdgeInsets, 4 * WORD, WORD);
LAYOUT(UILayoutPriority, 4, 4);
LAYOUT(UIAccessibilityTraits, 8, 8);
CHECK(UIControlStateSelected == 4 && UIInterfaceOrientationLandscapeLeft == 4);
#endif

typedef NS_ENUM(uint8_t, Small) { SmallA API_AVAILABLE(ios(13.0)) } NS_SWIFT_NAME(Small);
typedef NS_OPTIONS(uint16_t, Flags) { FlagsA = 1 };
typedef NS_ERROR_ENUM(SomeDomain, Failure) { FailureA = NSNotFound };
NS_ENUM(NSInteger){Bare = PATH_MAX};
LAYOUT(Small, 1, 1);
LAYOUT(Flags, 2, 2);
LAYOUT(Failure, WORD, WORD);

// Programs repeat these to avoid an import, so the tags must be Apple's.
typedef const struct __CFString *CFStringRef;
typedef struct CGImage *CGImageRef;
typedef struct __CVBuffer *CVPixelBufferRef;
typedef struct opaqueCMSampleBuffer *CMSampleBufferRef;

CHECK(TARGET_OS_OSX + TARGET_OS_IOS + TARGET_OS_TV + TARGET_OS_WATCH + TARGET_OS_VISION == 1);
CHECK(__IPHONE_13_4 == 130400 && __MAC_10_9 == 1090 && MAC_OS_X_VERSION_10_15 == 101500);

#ifdef __cplusplus
template <class T> struct Holder { T value; };
CHECK(!__is_trivially_destructible(Holder<dispatch_queue_t>));
CHECK(!__is_trivially_destructible(Holder<sec_trust_t>));
CHECK(__is_trivially_destructible(Holder<CGColorRef>));
#endif

@interface NSDictionary <KeyType, __covariant ObjectType>(Generic)
- (ObjectType)first:(KeyType)key;
@end

// An inherited property gets an ivar only when asked, and then of its own type.
@interface Job : NSOperation
@property(copy) NSString *name;
@end
@implementation Job {
  char _name;
}
@synthesize finished = _finished;
- (void)check {
  LAYOUT(__typeof__(_finished), 1, 1);
}
@end

#if TARGET_OS_IOS && !TARGET_OS_MACCATALYST
#import <CoreMIDI/CoreMIDI.h>
#import <GLKit/GLKit.h>
#import <MetalPerformanceShaders/MetalPerformanceShaders.h>
#import <SpriteKit/SpriteKit.h>

LAYOUT(GLKVector2, 8, 8);
LAYOUT(MIDIUniversalMessage, 28, 4);

// SKNode has a frame, so there is no second ivar of this name.
@interface Sprite : SKNode
@property(readonly) CGRect frame;
@property MPSShape *shape;
@end
@implementation Sprite {
  char _frame;
}
@end

@interface Blur : MPSUnaryImageKernel
@end
#endif
