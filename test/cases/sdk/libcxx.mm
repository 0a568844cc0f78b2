// Compiles only if libc++ works over the built-in C library, with Darwin's sizes.
#import <Foundation/Foundation.h>
#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <codecvt>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <cxxabi.h>
#include <deque>
#include <filesystem>
#include <format>
#include <fstream>
#include <functional>
#include <future>
#include <iomanip>
#include <iostream>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <ranges>
#include <regex>
#include <set>
#include <shared_mutex>
#include <sstream>
#include <string>
#include <thread>
#include <unordered_map>
#include <valarray>
#include <variant>
#include <vector>

#define SIZE(wide, narrow, ...) \
  static_assert(sizeof(__VA_ARGS__) == (sizeof(void *) == 8 ? wide : narrow), #__VA_ARGS__)

SIZE(24, 12, std::string);
SIZE(24, 12, std::vector<int>);
SIZE(24, 12, std::map<int, int>);
SIZE(40, 20, std::unordered_map<int, int>);
SIZE(48, 24, std::deque<int>);
SIZE(16, 8, std::shared_ptr<int>);
SIZE(8, 4, std::unique_ptr<int>);
SIZE(16, 8, std::unique_ptr<FILE, decltype(&fclose)>);
SIZE(64, 44, std::mutex);
SIZE(64, 44, std::recursive_mutex);
SIZE(48, 28, std::condition_variable);
SIZE(8, 4, std::thread);
SIZE(8, 4, std::once_flag);
SIZE(128, 128, std::mbstate_t);
SIZE(4, 4, std::random_device);
#if defined(__x86_64__)
SIZE(48, 0, std::function<void()>); // Its buffer is aligned as a long double.
#elif defined(__LP64__)
SIZE(32, 0, std::function<void()>);
#endif
#if __cplusplus >= 201703L
SIZE(168, 104, std::shared_mutex);
SIZE(16, 16, std::optional<double>);
SIZE(8, 8, std::variant<int, char>);
#endif
