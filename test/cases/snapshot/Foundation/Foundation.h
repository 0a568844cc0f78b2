// What the snapshot program calls on Apple's systems, so that it can be
// compiled for them without an SDK.
#include <stddef.h>

typedef struct File FILE;
extern FILE *stdout;
int printf(const char *, ...), puts(const char *), fflush(FILE *);
int strcmp(const char *, const char *);
char *strstr(const char *, const char *);
void free(void *);
int snprintf(char *, size_t, const char *, ...);
void *dlopen(const char *, int);
#define RTLD_LAZY 1

typedef struct MethodRecord *Method;
typedef struct IvarRecord *Ivar;
Class objc_lookUpClass(const char *), objc_getMetaClass(const char *);
Class objc_allocateClassPair(Class, const char *, size_t);
void objc_disposeClassPair(Class);
const char **objc_copyImageNames(unsigned *);
const char **objc_copyClassNamesForImage(const char *, unsigned *);
Class class_getSuperclass(Class);
const char *class_getName(Class), *class_getImageName(Class), *sel_getName(SEL);
size_t class_getInstanceSize(Class);
_Bool class_addIvar(Class, const char *, size_t, unsigned char, const char *);
Ivar class_getInstanceVariable(Class, const char *);
ptrdiff_t ivar_getOffset(Ivar);
Method *class_copyMethodList(Class, unsigned *);
SEL method_getName(Method);

__attribute__((objc_root_class))
@interface NSObject
+ (instancetype)alloc;
+ (Class)class;
- (instancetype)init;
@end

@interface NSString : NSObject
@property(readonly) const char *UTF8String;
@property(readonly) NSString *lastPathComponent;
@end
NSString *NSStringFromClass(Class);

@interface NSArray : NSObject
- (unsigned long)countByEnumeratingWithState:(void *)state
                                     objects:(__unsafe_unretained id[])objects
                                       count:(unsigned long)count;
@end

@interface NSMutableSet : NSObject
+ (instancetype)set;
- (void)addObject:(id)object;
@property(readonly) NSArray *allObjects;
@end

@interface NSBundle : NSObject
@property(class, readonly) NSBundle *mainBundle;
@property(readonly) NSString *bundlePath;
@end

@interface NSProcessInfo : NSObject
@property(class, readonly) NSProcessInfo *processInfo;
@property(readonly) NSString *operatingSystemVersionString;
@end
