#import <Item.h>

@interface Cart : Item
@end

@implementation Cart {
  int _count;
#ifdef SLOTS
  id _leaked;
#endif
}
@end
