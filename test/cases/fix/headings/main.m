#import <Foundation/Foundation.h>

@implementation Threads : NSObject {
  // Main thread only:
  BOOL _visible;
  double _opacity;

  // Audio thread only:
  BOOL _draining;
  double _gain;
  BOOL _muted;
}
@end

@implementation Connection : NSObject {
  BOOL _open;
  id _socket;

  // Cancellation
  BOOL _cancelled;
  id _token;
  id _timer;
  id _queue;
  id _more;
  BOOL _x;
  BOOL _y;
}
@end

@implementation Table : NSObject {
  BOOL _sorted;
  double _width;
  // clang-format off
  BOOL    _striped;
  double  _height;
  // clang-format on
  BOOL _editing;
}
@end

@implementation Documented : NSObject {
	/** Whether it is shown. */
	BOOL _shown;

	/** Never nil. */
	id _title;

	/** Nil for a draft. */
	id _link;

	/** Whether it is unsaved. */
	BOOL _dirty;
}
@end

@implementation Dense : NSObject {
	// Set while loading.
	BOOL _loading;
    // Never nil.
    id _title;
    // Nil for a draft.
    id _link;
    // Set by any edit.
    BOOL _dirty;
}
@end

@implementation Locked : NSObject {
  BOOL _shown;
  id _title;
  int _lock; // Guards the ivars below.
  id _items;
  BOOL _dirty;
}
@end

// Only leaving its section would bring the flags together.
@implementation Sections : NSObject {
#pragma mark - Input
  id _source;
  BOOL _reading;

  // MARK: Output

  id _sink;
  id _buffer;

#pragma mark - State
  BOOL _closed;
  id _error;
}
@end
