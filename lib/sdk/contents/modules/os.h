#include <os/lock.h>
#include <os/log.h>
#include <os/signpost.h>
#include <os/activity.h>
