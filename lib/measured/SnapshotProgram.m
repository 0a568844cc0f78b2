// Measures superclasses for objc-layout, which wrote this file.
//
// 1. Add it to your app's target and launch the app once. It runs by itself.
// 2. Save the console's text in a file; other output does no harm.
// 3. Give that file to objc-layout with --superclass-sizes, and remove this one.

#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MARKER "objc-layout-snapshot:"
#define FORMAT_VERSION 1

#ifdef WANTED
static const char *const wanted[] = {WANTED};
static int findsMore = 0;
#else
// The usual superclasses, and whichever others the running app has.
static const char *const wanted[] = {
    "CALayer", "NSOperation", "NSView", "NSViewController", "UIButton",
    "UICollectionView", "UICollectionViewCell", "UIControl", "UIImageView", "UILabel",
    "UIResponder", "UIScrollView", "UITableView", "UITableViewCell",
    "UITableViewController", "UIView", "UIViewController"};
static int findsMore = 1;
#endif

#if defined(__arm64e__)
#define ARCH "arm64e"
#elif defined(__aarch64__) && !defined(__LP64__)
#define ARCH "arm64_32"
#elif defined(__aarch64__)
#define ARCH "arm64"
#elif defined(__x86_64__)
#define ARCH "x86_64"
#elif defined(__i386__)
#define ARCH "i386"
#elif defined(__ARM_ARCH_7K__)
#define ARCH "armv7k"
#elif defined(__arm__)
#define ARCH "armv7"
#else
#error "objc-layout does not know this architecture"
#endif

static unsigned lines;
static void measure(const char *name);

// How many of the class's own methods, with its categories', have this name.
static int countMethods(Class cls, const char *name) {
  unsigned count = 0, i;
  int found = 0;
  Method *methods = class_copyMethodList(cls, &count);
  for (i = 0; i < count; i++)
    found += strcmp(sel_getName(method_getName(methods[i])), name) == 0;
  free(methods);
  return found;
}

#ifdef __APPLE__
#include <TargetConditionals.h>

#if TARGET_OS_MACCATALYST
#define SYSTEM "maccatalyst"
#elif TARGET_OS_OSX
#define SYSTEM "macos"
#elif TARGET_OS_WATCH
#define SYSTEM "watchos"
#elif TARGET_OS_TV
#define SYSTEM "tvos"
#elif defined(TARGET_OS_VISION) && TARGET_OS_VISION
#define SYSTEM "visionos"
#else
#define SYSTEM "ios"
#endif
#if TARGET_OS_SIMULATOR
#define PLATFORM SYSTEM "-simulator"
#else
#define PLATFORM SYSTEM
#endif

static void printSystem(void) {
  @autoreleasepool {
    puts([[[NSProcessInfo processInfo] operatingSystemVersionString] UTF8String]);
  }
}

// The lowest bit of an isa says whether it is more than a pointer.
static int packsIsa(void) {
  static NSObject *object;
  if (!object)
    object = [[NSObject alloc] init];
  return *(const unsigned char *)(__bridge const void *)object & 1;
}

// class_getInstanceSize rounds up. A new subclass starts at the unrounded size,
// and a one-byte ivar goes exactly there.
static size_t unalignedSize(Class cls) {
  Class probe = objc_allocateClassPair(cls, "ObjCLayoutProbe", 0);
  size_t size = 0;
  if (!probe)
    return 0;
  if (class_addIvar(probe, "objcLayoutEnd", 1, 0, "c"))
    size = (size_t)ivar_getOffset(class_getInstanceVariable(probe, "objcLayoutEnd"));
  objc_disposeClassPair(probe);
  return size;
}

static void addOutsideSuperclasses(const char *image, NSMutableSet *found) {
  unsigned count = 0, i;
  const char **names = objc_copyClassNamesForImage(image, &count);
  for (i = 0; i < count; i++) {
    Class superclass = class_getSuperclass(objc_lookUpClass(names[i]));
    const char *home = superclass ? class_getImageName(superclass) : NULL;
    if (home && strcmp(home, image) != 0)
      [found addObject:NSStringFromClass(superclass)];
  }
  free((void *)names);
}

static void measureSuperclassesInUse(void) {
  @autoreleasepool {
    NSMutableSet *found = [NSMutableSet set];
    const char *app = [[[[NSBundle mainBundle] bundlePath] lastPathComponent] UTF8String];
    unsigned count = 0, i;
    const char **images = objc_copyImageNames(&count);
    for (i = 0; i < count; i++)
      if (strstr(images[i], app))
        addOutsideSuperclasses(images[i], found);
    free((void *)images);
    for (NSString *name in [found allObjects])
      measure([name UTF8String]);
  }
}

#ifdef LOAD_FRAMEWORKS
#include <dlfcn.h>

// Outside an app, nothing else loads them. One that this system lacks is passed over.
static void loadFrameworks(void) {
  static const char *const names[] = {
      "AVFoundation", "AVKit", "AppKit", "CoreData", "CoreImage", "CoreLocation", "GLKit",
      "MapKit", "MediaPlayer", "MessageUI", "MetalKit", "PDFKit", "QuartzCore", "QuickLook",
      "SafariServices", "SceneKit", "Social", "SpriteKit", "UIKit", "UserNotifications", "WebKit"};
  char path[128];
  unsigned i;
  for (i = 0; i < sizeof names / sizeof *names; i++) {
    snprintf(path, sizeof path, "/System/Library/Frameworks/%s.framework/%s", names[i], names[i]);
    dlopen(path, RTLD_LAZY);
  }
}
#endif

// Every linked framework's classes are there before main.
#define WHEN constructor

#else
#include <sys/utsname.h>

#define PLATFORM "linux"

static void printSystem(void) {
  struct utsname host;
  puts(uname(&host) == 0 ? host.release : "unknown");
}

static int packsIsa(void) { return 0; }

// objc_sizeof_type aborts on a qualifier such as const.
static size_t sizeOfType(const char *type) {
  char *element;
  size_t count;
  type = objc_skip_type_qualifiers(type);
  if (*type != '[')
    return (size_t)objc_sizeof_type(type);
  count = strtoul(type + 1, &element, 10);
  return count * sizeOfType(element);
}

// A subclass continues where the last ivar ends, inside the tail padding.
static size_t unalignedSize(Class cls) {
  unsigned count = 0, firstBit, width;
  Ivar *ivars = class_copyIvarList(cls, &count);
  size_t size = 0;
  if (count == 0) {
    if (class_getSuperclass(cls))
      size = unalignedSize(class_getSuperclass(cls));
  } else {
    const char *type = ivar_getTypeEncoding(ivars[count - 1]);
    if (sscanf(type, "b%u%*c%u", &firstBit, &width) == 2)
      size = (firstBit + width + 7) / 8;
    else
      size = (size_t)ivar_getOffset(ivars[count - 1]) + sizeOfType(type);
  }
  free(ivars);
  return size;
}

static void measureSuperclassesInUse(void) {
  int count = objc_getClassList(NULL, 0), i, sub;
  void *memory = calloc((size_t)count, sizeof(Class));
  Class *classes = (Class *)memory;
  count = objc_getClassList(classes, count);
  for (i = 0; i < count; i++)
    for (sub = 0; sub < count; sub++)
      if (class_getSuperclass(classes[sub]) == classes[i]) {
        measure(class_getName(classes[i]));
        break;
      }
  free(memory);
}

// This runtime loads each file's classes from a constructor of its own, which
// may come after ours. So the snapshot is printed when the program exits.
#define WHEN destructor
#endif

static void measure(const char *name) {
  Class cls = objc_lookUpClass(name), ancestor;
  size_t size = cls ? unalignedSize(cls) : 0;
  int ctor = 0, dtor = 0, awz = 0, rawIsa = !packsIsa();
  lines++;
  if (size == 0 || size > class_getInstanceSize(cls)) {
    printf(MARKER " missing name=%s\n", name);
    return;
  }
  for (ancestor = cls; ancestor; ancestor = class_getSuperclass(ancestor)) {
    Class meta = objc_getMetaClass(class_getName(ancestor));
    int isNSObject = strcmp(class_getName(ancestor), "NSObject") == 0;
    ctor |= countMethods(ancestor, ".cxx_construct") > 0;
    dtor |= countMethods(ancestor, ".cxx_destruct") > 0;
    // Only NSObject's own two methods are the default ones.
    awz |= countMethods(meta, "alloc") > isNSObject;
    awz |= countMethods(meta, "allocWithZone:") > isNSObject;
    awz |= !isNSObject && !class_getSuperclass(ancestor);
    rawIsa |= strcmp(class_getName(ancestor), "OS_object") == 0;
  }
  printf(MARKER " class name=%s size=%lu ctor=%d dtor=%d awz=%d rawisa=%d\n", name,
         (unsigned long)size, ctor, ctor | dtor, awz, rawIsa);
}

__attribute__((WHEN)) static void takeSnapshot(void) {
  unsigned i;
#ifdef LOAD_FRAMEWORKS
  loadFrameworks();
#endif
  printf("\n" MARKER " begin version=%d arch=" ARCH " platform=" PLATFORM " os=", FORMAT_VERSION);
  printSystem();
  for (i = 0; i < sizeof wanted / sizeof *wanted; i++)
    measure(wanted[i]);
  if (findsMore)
    measureSuperclassesInUse();
  printf(MARKER " end lines=%u\n", lines);
  fflush(stdout);
}

// Makes this file a program by itself. An app's own main takes its place.
__attribute__((weak)) int main(void) { return [NSObject class] ? 0 : 1; }
