// Package.swift and podspecs: what is literal is read, and the rest is noticed.

#include "Fixture.h"

namespace objclayout::test {
namespace {

struct ScriptCase {
  std::string Code;
  /// The macros of one letter that result, and "?" if some settings are unread.
  std::string Macros;
};

class Manifests : public ProjectTest {
protected:
  std::string macrosFrom(const std::string &Name, const std::string &Text) {
    reset();
    write(Name, Text);
    write("Sources/Kit/a.m");
    Request.Inputs = {"/p/" + Name};
    if (std::string Failure = tryLoad(); !Failure.empty())
      return Failure;
    std::string Macros;
    for (llvm::StringRef Word : setup().Arguments)
      if (Word.consume_front("-D") && Word.split('=').first.size() == 1)
        Macros += Word;
    return Macros + (setup().Guessed.Unread.empty() ? "" : "?");
  }
};

TEST_F(Manifests, FollowsASwiftVariable) {
  const ScriptCase Cases[] = {
      {"", "A"},
      {R"(flags += [.define("B", to: "1")])", "AB=1"},
      {R"(flags.append(CSetting.define("B")); flags.append(contentsOf: [.define("C")]))",
       "ABC"},
      {R"x(let n = "B"; flags = [.unsafeFlags(["-D" + n, "-DC=\(n)"])] + flags)x",
       "BC=BA"},
      {R"(/* /* */ flags = [] */ // flags = [])", "A"},
      {R"(flags += [.define("B", .when(configuration: .debug))])", "A"},
      {"#if os(Linux)\nflags = []\n#else\nflags += [.define(\"B\")]\n#endif",
       "AB"},
      {"func other() { var flags = [1] }\nlet x = other()", "A"},
      {"#if FAST\nflags += [.define(\"B\")]\n#endif", "A?"},
      {R"(if env["CI"] != nil { flags.append(.define("B")) })", "A?"},
      {R"(flags += [.define("B", to: version())])", "A?"},
      {R"(flags += [isCI ? .define("B") : .define("C")])", "A?"},
      {R"(flags = flags + more() + [.define("B")])", "AB?"},
      {"if isCI { flags = [] }", "?"},
      {"flags.removeLast()", "?"},
      {"change(&flags)", "?"},
  };
  for (const auto &[Code, Macros] : Cases)
    EXPECT_EQ(macrosFrom("Package.swift",
                         "var flags: [CSetting] = [.define(\"A\")]\n" + Code +
                             "\nlet package = Package(name: \"P\", targets: "
                             "[.target(name: \"Kit\", cSettings: flags)])"),
              Macros)
        << Code;
}

TEST_F(Manifests, NoticesChangesToThePackage) {
  const ScriptCase Cases[] = {
      {R"(if isCI { package.targets.append(.target(name: "X")) })", ""},
      {R"(package.targets = [.target(name: "Kit", cSettings: [.define("A")])])",
       "A"},
      {R"(for t in package.targets { t.cSettings = [.define("A")] })", "?"},
      {R"(package.targets[0].cSettings?.append(.define("A")))", "?"},
      {"change(package)", "?"},
      {"let x = [", "/p/Package.swift:2: the file ends before this '[' is "
                    "closed; is it truncated?"},
  };
  for (const auto &[Code, Macros] : Cases)
    EXPECT_EQ(macrosFrom("Package.swift",
                         "let package = Package(name: \"P\", targets: "
                         "[.target(name: \"Kit\")])\n" +
                             Code),
              Macros)
        << Code;
}

TEST_F(Manifests, TakesTheManifestOfTheNewestSwift) {
  auto Manifest = [](const std::string &Version) {
    return "// swift-tools-version:" + Version +
           "\nlet package = Package(platforms: [.macOS(.v10_15)], targets: "
           "[.target(name: \"Kit\", cSettings: [.define(\"V" +
           Version + "\")])])";
  };
  write("Package.swift", Manifest("5"));
  write("Package@swift-4.swift", Manifest("4"));
  write("Package@swift-6.swift", Manifest("6"));
  write("Sources/Kit/a.m");
  load();
  EXPECT_THAT(flags(), HasSubstr("-DV6"));
  EXPECT_EQ(setup().Triple, "arm64-apple-macos10.15");
}

TEST_F(Manifests, ReadsARubyPodspec) {
  const ScriptCase Cases[] = {
      {"s.compiler_flags = '-DA', \"-DB\" # -DC", "AB"},
      {"s.ios.compiler_flags = %w[-DA -DB]\ns.osx.compiler_flags = '-DC'",
       "AB"},
      {"f = '-DA'\nf += ' -DB'\ns.compiler_flags = \"#{f} -DC=#{s.name}\"",
       "ABC=Kit"},
      {"s.pod_target_xcconfig = {\n'GCC_PREPROCESSOR_DEFINITIONS' => ['A', "
       "'B'].join(' '),\n}",
       "AB"},
      {"s.xcconfig = { OTHER_CFLAGS: '-DA' }", "A"},
      {"s.description = <<-D\n it's the end (\n D\ns.compiler_flags = '-DA'",
       "A"},
      {"s.subspec 'Core' do |c|\nc.xcconfig = { 'OTHER_CFLAGS' => '-DA' }\nend",
       "A"},
      {"s.default_subspec = :none\ns.subspec('X') { |x| x.xcconfig = { "
       "'OTHER_CFLAGS' => '-DA' } }",
       ""},
      {"s.version = JSON.parse(File.read('p'))['v'].gsub(/[\"(]/, "
       "'')\ns.dependency 'X', '~> 1'",
       ""},
      {"def f\n if x then 1 end\nend\ns.compiler_flags = '-DA'", "A"},
      {"s.subspec 'A+B' do |c|\nc.xcconfig = { OTHER_CFLAGS: "
       "\"-D#{c.base_name.split('+')[1]}=#{c.name}\" }\nend",
       "B=Kit/A+B"},
      {"f = ['-DA', '-DB']\ns.compiler_flags = \"#{f.join(' ')} #{f[0]}=1\"",
       "ABA=1"},
      {"s.compiler_flags = 'A+'.split('+')[1]", "?"},
      {"s.compiler_flags = (more + ['-DA'])[1]", "?"},
      {"f = 'A'\ns.compiler_flags = \"-D#{f if fast}\"", "?"},
      {"s.compiler_flags = flags()", "?"},
      {"s.compiler_flags = fast ? '-DA' : '-DB'", "?"},
      {"s.compiler_flags = '-DA' if fast", "?"},
      {"s.compiler_flags = '-DA'\ns.compiler_flags = '' if fast", "?"},
      {"s.xcconfig = { OTHER_CFLAGS: '-DA' }\ns.xcconfig = {} if fast", "?"},
      {"s.xcconfig = { OTHER_CFLAGS: '-DA', OTHER_SWIFT_FLAGS: f() }", "A"},
      {"s.xcconfig = { key() => '-DA' }", "?"},
      {"if ENV['X']\ns.compiler_flags = '-DA'\nelse\ns.compiler_flags = "
       "'-DB'\nend",
       "?"},
      {"f = '-DA'\nf << ' -DB'\ns.compiler_flags = f", "?"},
      {"s.compiler_flags = '-DA'\ninstall_modules_dependencies(s)", "A?"},
      {"if configure(s)\nend", "?"},
      {"if x", "/p/Kit.podspec:1: the file ends before the 'end' of this "
               "block; is it truncated?"},
  };
  for (const auto &[Code, Macros] : Cases)
    EXPECT_EQ(
        macrosFrom("Kit.podspec", "Pod::Spec.new do |s|\ns.name = 'Kit'\n"
                                  "s.platform = :ios, '15.0'\n"
                                  "s.source_files = 'Sources/**/*.{h,M}'\n" +
                                      Code + "\nend\n"),
        Macros)
        << Code;
}

TEST_F(Manifests, ValuesCannotGrowWithoutBound) {
  std::string Swift = "var a = [\"x\"]\n", Ruby = "a = 'x'\n";
  for (int Step = 0; Step < 40; ++Step) {
    Swift += "a += a\n";
    Ruby += "a += a\n";
  }
  EXPECT_THAT(macrosFrom("Package.swift", Swift),
              HasSubstr("grow past 16 MiB"));
  EXPECT_THAT(macrosFrom("Kit.podspec", Ruby), HasSubstr("grow past 16 MiB"));
}

TEST_F(Manifests, AUnitySourceStandsForItsMembersHoweverItIsListed) {
  const std::string Unity = "out/unity_0.mm",
                    Command = "clang -Isrc -c " + Unity;
  const Strings Databases[] = {
      {entry(Unity, Command)},
      {entry("src/a.mm", Command), entry("src/b.mm", Command)},
      {entry(Unity, Command), entry("src/b.mm", "clang -c src/b.mm")}};
  for (const Strings &Listed : Databases)
    for (const char *Input : {"/p/src", "/p/src/b.mm"}) {
      reset();
      write(Unity, "#include \"/p/src/a.mm\"\n#import <b.mm>\n");
      write("src/a.mm");
      write("src/b.mm");
      Entries = Listed;
      Request.Inputs = {Input};
      load();
      ASSERT_THAT(files(), ElementsAre(Unity));
      EXPECT_TRUE(Result.Jobs[0].IsReported);
    }
}

} // namespace
} // namespace objclayout::test
