#include "test/support/Generators.h"
#include "test/support/AppleBinaries.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace objclayout::test {

unsigned numberInEnvironment(llvm::StringRef Variable, unsigned Default) {
  const std::optional<std::string> Text = llvm::sys::Process::GetEnv(Variable);
  return Text ? std::stoul(*Text) : Default;
}

void writeDatabase(const Workspace &Space, const Words &Sources,
                   const Words &Flags) {
  json::Array Entries;
  for (const std::string &Source : Sources) {
    Words Arguments = {"clang"};
    append_range(Arguments, Flags);
    append_values(Arguments, "-c", Source);
    Entries.push_back(json::Object{{"directory", Space.root()},
                                   {"file", Source},
                                   {"arguments", Arguments}});
  }
  Space.write("compile_commands.json",
              formatv("{0:1}", json::Value(std::move(Entries))).str());
}

namespace {

const char *const AwkwardTypes = R"(
typedef struct { char bytes[3]; } Odd;
typedef struct { double wide; char narrow; } Tailed;
typedef struct __attribute__((packed)) { char tag; int value; } Tight;
typedef float Lanes __attribute__((vector_size(16)));
typedef enum : unsigned char { Off, On } Toggle;
typedef void (^Action)(void);
#ifdef __cplusplus
struct Built { Built(); short value; };
struct TornDown { ~TornDown(); char value; };
#endif
)";

/// The members of one class, with names unique in the project.
class MemberMaker {
public:
  MemberMaker(Dice &Roll, unsigned Class) : Roll(Roll), Class(Class) {}

  std::string ivars(bool IsCxx) {
    std::string Text;
    for (unsigned Left = Roll.pick(std::array{0, 0, 1, 2, 4}); Left; --Left) {
      if (Roll.chance(15))
        Text += formatv("  unsigned {0} : {1};\n",
                        Roll.chance(85) ? name() : "", 1 + Roll.below(20));
      else if (IsCxx && Roll.chance(20))
        Text += formatv("  {0} {1};\n",
                        Roll.pick(std::array{"Built", "TornDown"}), name());
      else
        Text += declare("  {0} {1}") + (Roll.chance(10) ? "[3];\n" : ";\n");
    }
    return Text.empty() ? "\n" : " {\n" + Text + "}\n";
  }

  std::string properties() {
    std::string Text;
    for (unsigned Left = Roll.pick(std::array{0, 1, 2, 5}); Left; --Left) {
      Text += declare("@property(nonatomic) {0} {1};\n");
      if (Roll.chance(20))
        Directives += formatv("@{0} c{1}m{2};\n",
                              Roll.pick(std::array{"dynamic", "synthesize"}),
                              Class, Count);
    }
    return Text;
  }

  std::string Directives;

private:
  std::string name() { return formatv("c{0}m{1}", Class, ++Count); }
  std::string declare(const char *Pattern) {
    const char *Type = Roll.chance(80)
                           ? Roll.pick(std::array{"char", "short", "int",
                                                  "long", "double", "id"})
                           : Roll.pick(std::array{"Odd", "Tailed", "Tight",
                                                  "Lanes", "Toggle", "Action"});
    return formatv(Pattern, Type, name());
  }

  Dice &Roll;
  unsigned Class, Count = 0;
};

const char *const MethodTemplate = R"(
- (NSArray *)step{0}:(NSDictionary *)options with:(NSString *)key {{
  NSMutableArray *found = [NSMutableArray arrayWithCapacity:{0}];
  NSAssert(key != nil, @"a key is needed for step %d", {0});
  for (NSString *name in [options allKeys]) {{
    // Keep the entries that match, and say why the others do not.
    if ([name hasPrefix:key] && [[options objectForKey:name] intValue] > MAX(_count, {0}))
      [found addObject:[NSString stringWithFormat:@"%@ = %@", name, [options objectForKey:name]]];
    else
      NSLog(@"%@ skips %@ in %@", self, name, NSStringFromRect(_frame));
  }
  ASSIGN(_title, [found componentsJoinedByString:@", "]);
  return AUTORELEASE([found copy]);
}
)";

} // namespace

GeneratedProject writeRandomClasses(const Workspace &Space, unsigned Seed,
                                    unsigned Classes, unsigned Files) {
  constexpr unsigned MaxDepth = 8;
  Dice Roll(Seed);
  GeneratedProject Project{{},
                           {"-target", Ios.Triple, "-fobjc-arc", "-Iinclude"}};
  for (unsigned File = 0; File < Files; ++File)
    Project.Sources.push_back(
        formatv("file{0}.{1}", File, Roll.chance(25) ? "mm" : "m"));
  Space.write("include/Root.h", RootClass + AwkwardTypes);

  std::vector<Words> Imports(Files), Definitions(Files);
  std::vector<unsigned> Depths;
  for (unsigned Class = 0; Class < Classes; ++Class) {
    unsigned Home = Roll.below(Files), Parent = Roll.below(Class + 1);
    bool IsBase =
        Parent == Class || Depths[Parent] == MaxDepth || Roll.chance(25);
    Depths.push_back(IsBase ? 1 : Depths[Parent] + 1);
    std::string Name = "C" + utostr(Class),
                Super = IsBase ? "NSObject" : "C" + utostr(Parent);
    bool IsCxx = Project.Sources[Home].ends_with(".mm");

    MemberMaker Members(Roll, Class);
    std::string Text = formatv("#import \"{0}.h\"\n@interface {1} : {2}",
                               IsBase ? "Root" : Super, Name, Super);
    Text += Members.ivars(false);
    Space.write("include/" + Name + ".h",
                Text + Members.properties() + "@end\n");
    Text.clear();
    for (unsigned Left = Roll.below(3); Left; --Left) {
      Text += "@interface " + Name + " ()" + Members.ivars(IsCxx);
      Text += Members.properties() + "@end\n";
    }
    Text += "@implementation " + Name + Members.ivars(IsCxx);
    Definitions[Home].push_back(Text + Members.Directives + "@end\n");
    Imports[Home].push_back("#import \"" + Name + ".h\"\n");
  }
  for (unsigned File = 0; File < Files; ++File) {
    Roll.shuffle(Definitions[File]);
    Space.write(Project.Sources[File],
                join(Imports[File], "") + join(Definitions[File], ""));
  }
  writeDatabase(Space, Project.Sources, Project.Flags);
  return Project;
}

GeneratedProject writeDesktopApp(const Workspace &Space, unsigned Seed,
                                 unsigned Files) {
  Dice Roll(Seed);
  GeneratedProject Project{{},
                           {"-fobjc-runtime=gcc", "-w", "-I" + Space.root()}};
  Result Config = Space.exec(
      {"sh", "-c",
       "gnustep-config --objc-flags; echo -I$(gcc -print-file-name=include)"});
  SmallVector<StringRef> Flags;
  SplitString(Config.Out, Flags);
  for (StringRef Flag : Flags)
    if (!Flag.starts_with("-M") && !Flag.starts_with("-W"))
      Project.Flags.push_back(Flag.str());

  const std::array Frameworks = {
      "#import <AppKit/AppKit.h>\n", "#import <Cocoa/Cocoa.h>\n",
      "#import <Foundation/Foundation.h>\n",
      "#import <Foundation/Foundation.h>\n#import <AppKit/AppKit.h>\n"};
  for (unsigned File = 0; File < Files; ++File) {
    std::string Name = "Part" + utostr(File);
    Space.write(Name + ".h",
                formatv("{0}\n@class Part{1};\n\n@interface {2} : NSObject "
                        "{{\n  BOOL _open;\n  NSString *_title;\n"
                        "  int _count;\n  NSRect _frame;\n  Part{1} "
                        "*_next;\n}\n- (void)reload;\n@end\n",
                        Roll.pick(Frameworks), Roll.below(Files), Name)
                    .str());
    // A few headers are used everywhere, and most are used seldom.
    Words Imports = {Frameworks[0]};
    for (unsigned Left = 2 + Roll.below(6); Left; --Left)
      Imports.push_back(
          formatv("#import \"Part{0}.h\"\n",
                  Roll.below(Roll.chance(50) ? std::min(Files, 12U) : Files)));
    if (Roll.chance(15))
      Imports.push_back(Roll.pick(
          std::array{"#import <objc/runtime.h>\n", "#include <math.h>\n"}));
    Roll.shuffle(Imports);
    std::string Text = formatv(
        "#import \"{0}.h\"\n{1}\n@implementation {0}\n- (void)reload {{}\n",
        Name, join(Imports, ""));
    for (unsigned Method = 0, Count = 5 + Roll.below(25); Method < Count;
         ++Method)
      Text += formatv(MethodTemplate, Method);
    Project.Sources.push_back(Name + ".m");
    Space.write(Name + ".m", Text + "@end\n");
  }
  writeDatabase(Space, Project.Sources, Project.Flags);
  return Project;
}

} // namespace objclayout::test
