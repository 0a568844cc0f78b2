#import "Item.h"

@implementation Item {
  long _slots[SLOTS];
}
@end
