// The records and their flags are those of objc4's objc-runtime-new.h.

#include "macho/Metadata.h"
#include "macho/Encoding.h"
#include "macho/Inference.h"
#include "support/HugePages.h"

using namespace llvm;

namespace objclayout::macho {
namespace {

enum RoFlags : uint32_t {
  IsRoot = 1 << 1,
  HasCxxStructors = 1 << 2,
  HasSwiftInitializer = 1 << 6,
  IsArc = 1 << 7,
  HasCxxDtorOnly = 1 << 8,
  HasWeakWithoutArc = 1 << 9,
};

/// The pointers of objc_class, category_t, and class_ro_t after its integers.
enum class ClassField { Isa, Superclass, Cache, Mask, Data };
enum class CategoryField { Name, Class, InstanceMethods, ClassMethods };
enum class RoField { IvarLayout, Name, Methods, Protocols, Ivars, WeakLayout };

constexpr uint64_t SwiftBits = 3;
constexpr uint32_t RelativeMethods = 0x80000000, MethodListFlags = 0xFFFF0003;

class MetadataReader {
public:
  MetadataReader(Image &Memory, UnitFacts &Unit)
      : Memory(Memory), Unit(Unit), Word(Memory.pointerSize()) {}

  void readList(const Section &List);

private:
  template <typename Field> uint64_t at(uint64_t Record, Field Index) const {
    return Record + static_cast<uint64_t>(Index) * Word;
  }
  uint64_t at(uint64_t Ro, RoField Index) const {
    return at(Ro + alignTo(12, Word), static_cast<uint64_t>(Index));
  }
  uint64_t roOf(uint64_t Class) {
    return Memory.follow(at(Class, ClassField::Data)) & ~SwiftBits;
  }
  StringRef stringAt(uint64_t Field) {
    uint64_t Address = Memory.follow(Field);
    return Address ? Memory.string(Address) : StringRef();
  }

  void forEachEntry(uint64_t List, uint32_t FlagMask, uint64_t MinimumSize,
                    function_ref<void(uint64_t)> Visit);
  std::string className(uint64_t Field);
  AllocMethods readClassMethods(uint64_t Field);
  void readIvar(uint64_t Entry, ClassFacts &Class);
  void readLayout(uint64_t Ro, bool IsSwift, ClassFacts &Class);
  void expectClasses(size_t Count);
  std::string readClass(uint64_t Address);
  std::string readCategory(uint64_t Address);

  Image &Memory;
  UnitFacts &Unit;
  uint64_t Word;
};

} // namespace

/// Visits the entries of an entsize_list_tt.
void MetadataReader::forEachEntry(uint64_t List, uint32_t FlagMask,
                                  uint64_t MinimumSize,
                                  function_ref<void(uint64_t)> Visit) {
  if (!List)
    return;
  uint64_t Size = Memory.integer(List) & ~FlagMask;
  uint64_t Count = Memory.integer(List + 4);
  if (Count && Size < MinimumSize)
    Memory.fail("a list has entries of " + Twine(Size) + " bytes");
  for (uint64_t I = 0; I < Count && !Memory.hasFailed(); ++I)
    Visit(List + 8 + I * Size);
}

/// The run-time name of a top-level Swift class from the symbol of its
/// metadata:
/// "$s4Feed4ItemCN" is "_TtC4Feed4Item". Any other symbol stands for itself.
static std::string swiftClassName(StringRef Symbol) {
  StringRef Names = Symbol;
  if (!Names.consume_front("$s") || !Names.consume_back("CN"))
    return Symbol.str();
  StringRef Rest = Names;
  for (int Part = 0; Part < 2; ++Part) {
    size_t Length = 0;
    // A leading zero marks a name that is abbreviated.
    if (Rest.starts_with('0') || Rest.consumeInteger(10, Length))
      return Symbol.str();
    Rest = Rest.substr(Length);
  }
  return Rest.empty() ? ("_TtC" + Names).str() : Symbol.str();
}

std::string MetadataReader::className(uint64_t Field) {
  Pointer Class = Memory.pointer(Field);
  if (!Class)
    return {};
  if (Class.Symbol.empty())
    return stringAt(at(roOf(Class.Address), RoField::Name)).str();
  Class.Symbol.consume_front("_");
  return Class.Symbol.consume_front("OBJC_CLASS_$_")
             ? Class.Symbol.str()
             : swiftClassName(Class.Symbol);
}

AllocMethods MetadataReader::readClassMethods(uint64_t Field) {
  AllocMethods Methods;
  uint64_t List = Memory.follow(Field);
  bool IsRelative = List && (Memory.integer(List) & RelativeMethods);
  // A relative method leads to a selector reference, and that to the name.
  forEachEntry(List, MethodListFlags, 12, [&](uint64_t Method) {
    Methods.add(stringAt(IsRelative ? Memory.followRelative(Method) : Method));
  });
  return Methods;
}

/// Reads an ivar_t: offset, name and type by pointer, then alignment and size.
void MetadataReader::readIvar(uint64_t Entry, ClassFacts &Class) {
  uint64_t Offset = Memory.follow(Entry);
  if (!Offset) // An unnamed bit-field.
    return;
  IvarFacts &Ivar = Class.Ivars.emplace_back();
  Ivar.Where = Class.Where;
  Ivar.OffsetInBits = uint64_t(Memory.integer(Offset)) * 8;
  Ivar.Name = stringAt(Entry + Word);
  uint32_t Shift = Memory.integer(Entry + 3 * Word);
  if (Shift < 32)
    Ivar.Alignment = uint64_t(1) << Shift;
  else if (Shift == UINT32_MAX)
    Ivar.Alignment = Word;
  else
    Memory.fail("ivar '" + Ivar.Name + "' has an impossible alignment");
  Ivar.Size = Memory.integer(Entry + 3 * Word + 4);
  applyEncoding(stringAt(Entry + 2 * Word), Word, Ivar);
}

static void makeUnknown(ClassFacts &Class, std::string Reason,
                        std::string Cure = {}) {
  Class.Doubt = {std::move(Reason), Class.Where, std::move(Cure)};
  Class.InstanceStart = Class.InstanceSize = 0;
  Class.Ivars.clear();
}

/// Swift leaves the offset of a field at 0 if the field is empty or will be
/// placed at launch. With such fields the size covers those before them;
/// without any, it may rest on the sizes that the types had in some older
/// system.
static void settleSwiftFields(ClassFacts &Class, bool IsLaidOutAtLaunch) {
  size_t Listed = Class.Ivars.size();
  erase_if(Class.Ivars, [&](const IvarFacts &Ivar) {
    return Ivar.offset() == 0 ||
           (IsLaidOutAtLaunch && Ivar.endInBits() > Class.InstanceSize * 8);
  });
  if (!IsLaidOutAtLaunch)
    return;
  std::string Reason = "Swift lays out '" + Class.Name + "' at launch";
  std::string Cure = "measure it with class_getInstanceSize";
  if (Class.Ivars.size() < Listed)
    Class.MayGrow = {Reason, Class.Where, Cure};
  else
    makeUnknown(Class, Reason, Cure);
}

void MetadataReader::readLayout(uint64_t Ro, bool IsSwift, ClassFacts &Class) {
  uint32_t Flags = Memory.integer(Ro);
  Class.HasCxxDtor = (Flags & HasCxxStructors) != 0;
  Class.HasCxxCtor = *Class.HasCxxDtor && !(Flags & HasCxxDtorOnly);
  Class.InstanceStart = Memory.integer(Ro + 4);
  Class.InstanceSize = Memory.integer(Ro + 8);
  uint64_t Ivars = Memory.follow(at(Ro, RoField::Ivars));
  if (Ivars) // The count is not yet known to be true.
    Class.Ivars.reserve(std::min(Memory.integer(Ivars + 4), 64U));
  forEachEntry(Ivars, 0, 3 * Word + 8,
               [&](uint64_t Entry) { readIvar(Entry, Class); });
  if (IsSwift)
    settleSwiftFields(Class, Flags & HasSwiftInitializer);
  if (Class.Superclass.empty() && !(Flags & IsRoot))
    makeUnknown(Class, "its superclass is only set at launch");

  if (Class.InstanceStart > Class.InstanceSize)
    Memory.fail("its instanceStart is beyond its instanceSize");
  for (const IvarFacts &Ivar : Class.Ivars)
    if (Ivar.offset() < Class.InstanceStart ||
        Ivar.endInBits() > Class.InstanceSize * 8)
      Memory.fail("ivar '" + Ivar.Name + "' lies outside the instance");

  inferPlacement(Class);
  Unit.UsesArc |= (Flags & IsArc) != 0;
  if (Flags & (IsArc | HasWeakWithoutArc))
    inferOwnership(Class, stringAt(at(Ro, RoField::IvarLayout)),
                   stringAt(at(Ro, RoField::WeakLayout)), Word);
}

/// Returns what was wrong with the record, if anything.
std::string MetadataReader::readClass(uint64_t Address) {
  ClassFacts Class{.Where = {Unit.File}};
  uint64_t Data = Memory.follow(at(Address, ClassField::Data));
  uint64_t Ro = Data & ~SwiftBits;
  Class.Name = stringAt(at(Ro, RoField::Name));
  if (Class.Name.empty())
    Memory.fail("a class has no name");
  if (Memory.hasFailed())
    return Memory.takeFailure();

  Class.Superclass = className(at(Address, ClassField::Superclass));
  readLayout(Ro, Data & SwiftBits, Class);
  uint64_t Metaclass = Memory.follow(at(Address, ClassField::Isa));
  Class.Overrides = readClassMethods(at(roOf(Metaclass), RoField::Methods));
  std::string Failure = Memory.takeFailure();
  if (!Failure.empty()) {
    makeUnknown(Class, "its metadata is damaged: " + Failure);
    Failure = "class '" + Class.Name + "': " + Failure;
  }
  Unit.Classes.push_back(std::move(Class));
  return Failure;
}

std::string MetadataReader::readCategory(uint64_t Address) {
  AllocMethods Overrides =
      readClassMethods(at(Address, CategoryField::ClassMethods));
  if (Overrides.any())
    Unit.Categories.push_back({className(at(Address, CategoryField::Class)),
                               stringAt(at(Address, CategoryField::Name)).str(),
                               {Unit.File},
                               Overrides});
  return Memory.takeFailure();
}

void MetadataReader::expectClasses(size_t Count) {
  // From reading a class to printing it. The count is not yet known to be true.
  constexpr size_t BytesPerClass = 3000, MostClasses = 1 << 17;
  Count = std::min(Count, MostClasses);
  expectAllocations(Count * BytesPerClass);
  Unit.Classes.reserve(Count);
}

void MetadataReader::readList(const Section &List) {
  std::string First;
  size_t Damaged = 0;
  // Not again for each member of an archive, which would be quadratic.
  if (List.Name == ClassList && Unit.Classes.empty())
    expectClasses(List.Bytes.size() / Word);
  for (uint64_t At = 0; At + Word <= List.Bytes.size(); At += Word) {
    uint64_t Record = Memory.follow(List.Address + At);
    // A linker that merges a category into its class may leave a null behind.
    if (!Record && List.Name == CategoryList && !Memory.hasFailed())
      continue;
    std::string Failure =
        List.Name == ClassList ? readClass(Record) : readCategory(Record);
    if (!Failure.empty() && Damaged++ == 0)
      First = std::move(Failure);
  }
  if (Damaged > 1)
    First += " (and " + std::to_string(Damaged - 1) + " more)";
  if (Damaged)
    Unit.Problems.push_back({Severity::Error,
                             {Unit.File},
                             "damaged Objective-C metadata: " + First});
}

void readMetadata(Image &Memory, UnitFacts &Unit) {
  if (Memory.hasFragileAbi()) {
    Problem Skipped{Severity::Note,
                    {Unit.File},
                    "skipped the code for " + Unit.Triple +
                        ", which uses the fragile Objective-C 1 ABI"};
    if (!is_contained(Unit.Problems, Skipped))
      Unit.Problems.push_back(std::move(Skipped));
    return;
  }
  MetadataReader Reader(Memory, Unit);
  for (const Section &Each : Memory.sections())
    if (Each.Name == ClassList || Each.Name == CategoryList)
      Reader.readList(Each);
}

} // namespace objclayout::macho
