# This repository is its own tap, so the formula builds the tap's checkout:
#
#   brew tap OWNER/objc-layout URL
#   brew install --HEAD objc-layout
class ObjcLayout < Formula
  desc "What +alloc costs, for every Objective-C class"
  head "file://#{File.expand_path("..", __dir__)}", using: :git, branch: "main"

  # All are linked statically.
  depends_on "cmake" => :build
  depends_on "llvm@22" => :build
  depends_on "ninja" => :build
  depends_on "zstd" => :build
  depends_on :macos

  def install
    llvm = Formula["llvm@22"]
    system "cmake", "-S", ".", "-B", "build", "-G", "Ninja", *std_cmake_args,
           "-DOBJCLAYOUT_TESTS=OFF", "-DOBJCLAYOUT_PCH=ON", "-DOBJCLAYOUT_UNITY=ON",
           "-DCMAKE_C_COMPILER=#{llvm.opt_bin}/clang",
           "-DCMAKE_CXX_COMPILER=#{llvm.opt_bin}/clang++",
           "-DCMAKE_PREFIX_PATH=#{llvm.opt_prefix}"
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
  end

  test do
    (testpath/"Point.m").write <<~OBJC
      #import <Foundation/Foundation.h>
      @interface Spot : NSObject { float _x, _y, _z; }
      @end
      @implementation Spot
      @end
    OBJC
    assert_match(/Spot +NSObject +20 +24 +32 +32/,
                 shell_output("#{bin}/objc-layout --no-cache --sdk builtin --target arm64-apple-ios Point.m"))
  end
end
