// What most tests read.

#include "llvm.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <random>
