#import <UIKit/UIKit.h>

@interface Post : NSObject
@property(nonatomic, copy) NSString *title;
@property(nonatomic) BOOL pinned;
@end

@interface Photo : Post
@property(nonatomic) CGSize size;
@end

@interface PostCell : UITableViewCell
@property(nonatomic, strong) Post *post;
@end
