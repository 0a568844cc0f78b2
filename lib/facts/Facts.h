// What a compiler knows about the classes of one translation unit or binary,
// before the runtime has slid them. Sources and Mach-O files both yield these
// values; nothing here points into Clang.

#ifndef OBJCLAYOUT_FACTS_FACTS_H
#define OBJCLAYOUT_FACTS_FACTS_H

#include "support/Problem.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace objclayout {

/// A yes or no that may be impossible to tell.
using Tristate = std::optional<bool>;

/// An ivar, or a member of a struct that an ivar holds by value.
struct FieldFacts {
  enum class Form {
    Integer,
    Boolean,
    Enum,
    Floating,
    Pointer,
    Object,
    Vector,
    Array,
    Struct,
    Union,
    Other
  };

  std::string Name; ///< Empty for an unnamed bit-field or anonymous struct.
  std::string Type; ///< As written: "NSString *".
  Form Kind = Form::Other;
  /// From the start of the object as compiled, or of the enclosing struct.
  uint64_t OffsetInBits = 0;
  /// Size and Alignment are the type's, in bytes, even for a bit-field.
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  /// The alignment that placed it: Alignment after `aligned` and `packed`.
  uint64_t PlacedAlignment = 1;
  std::optional<unsigned> BitWidth;
  /// Of a struct or union, in offset order. Empty if it is opaque to the user.
  std::vector<FieldFacts> Members;

  uint64_t offset() const { return OffsetInBits / 8; }
  uint64_t endInBits() const {
    return OffsetInBits + (BitWidth ? *BitWidth : Size * 8);
  }
  bool operator==(const FieldFacts &) const = default;
};

/// A place where ivars are or could be declared.
struct IvarBlock {
  enum class Section { Interface, Extension, Implementation };

  Section Kind = Section::Interface;
  Place Where; ///< The '@' that opens the container.
  bool FromMacro = false;

  bool operator==(const IvarBlock &) const = default;
};

struct IvarFacts : FieldFacts {
  enum class Lifetime { None, Strong, Weak, Unretained };
  enum class Visibility { Private, Protected, Package, Public };

  Place Where; ///< Its name, or that of the property it was made for.
  /// Index into ClassFacts::Blocks; none if synthesized or from a binary.
  std::optional<unsigned> Block;
  bool IsSynthesized = false;
  bool FromMacro = false;
  Lifetime Ownership = Lifetime::None;
  Visibility Access = Visibility::Protected;
  /// Whether .cxx_construct and .cxx_destruct have work to do for it.
  bool IsConstructed = false;
  bool IsDestructed = false;
  /// For an enum: the fewest bytes that hold its enumerators; 0 if not known.
  unsigned NarrowestSize = 0;
  /// For an enum that could be narrower: its definition, and its sign.
  Place EnumWhere;
  bool HasNegativeEnumerator = false;

  std::string Property; ///< The property it backs, if any.
  bool IsAtomic = false;
  /// For a synthesized ivar, what declares the same ivar by hand:
  /// "__weak id<Feed> _delegate". Empty if its type cannot be spelt.
  std::string Declaration;

  bool operator==(const IvarFacts &) const = default;
};

/// The class methods that take a class off the runtime's fast paths.
struct AllocMethods {
  bool Alloc = false;
  bool AllocWithZone = false;
  bool Core =
      false; ///< +new, +self, +class, +isKindOfClass:, +respondsToSelector:

  /// Notes a class method with this selector.
  void add(llvm::StringRef Selector);
  bool any() const { return Alloc || AllocWithZone || Core; }
  bool operator==(const AllocMethods &) const = default;
};

/// Why figures cannot be trusted.
struct Cause {
  std::string Reason; ///< "unknown type 'Vec3'"
  Place Where;
  std::string Cure; ///< "add the folder of 'Vec.h' to the header search path"

  /// "REASON (FILE:LINE); CURE"
  std::string text() const;
  bool operator==(const Cause &) const = default;
};

/// A guess that a size rests on. The size is right if all its guesses are.
struct Assumption {
  enum class Form {
    MissingHeader,   ///< The subject is a header, taken to change nothing.
    GuessedHeader,   ///< A header, for which a namesake was picked.
    GuessedMacro,    ///< A macro taken to be undefined, or a deployment target.
    GuessedPlatform, ///< The platform.
    GuessedCompiler, ///< The Clang release whose layout is shown.
    SystemSize,      ///< A superclass whose ivars are hidden.
  };

  Form Kind = Form::MissingHeader;
  std::string Subject; ///< "BETA"
  Place Where;         ///< Where the guess was needed.
  std::string Claim;   ///< To follow "assumes that": "'BETA' is undefined".
  std::string Cure;    ///< "pass -DBETA or -UBETA after --"
  /// For Form::SystemSize: the unaligned size, and where it holds.
  uint64_t Size = 0;
  std::string Release; ///< "ios 17.0.3"

  /// "missing-header"
  llvm::StringRef kindName() const;
  /// "assumes that CLAIM", with the place and the cure.
  Cause cause() const;
  /// Whether the two are one guess, wherever each was needed.
  bool isSameGuess(const Assumption &Other) const {
    return Kind == Other.Kind && Subject == Other.Subject;
  }
  bool operator==(const Assumption &) const = default;
};

struct ClassFacts {
  std::string Name;       ///< At run time: objc_runtime_name applies.
  std::string Superclass; ///< Empty for a root class.
  Place Where;            ///< The name after @implementation, else @interface.
  Place Interface;        ///< The name after @interface.
  /// The file whose @interface of the superclass this class was compiled with.
  std::string SuperclassHeader;

  /// False for a class that the unit's main file declares and nothing in the
  /// unit implements. Its figures cover the declared ivars only.
  bool HasImplementation = true;
  /// If set, the sizes and ivars are left empty: the class is unknown.
  std::optional<Cause> Doubt;
  /// If set, the class may grow at run time, as a Swift class may.
  std::optional<Cause> MayGrow;
  /// What the figures rest on; no two are the same guess.
  std::vector<Assumption> Assumptions;

  /// class_ro_t's instanceStart and instanceSize, as compiled.
  uint64_t InstanceStart = 0;
  uint64_t InstanceSize = 0;
  /// Where the superclass's ivars ended, as far as the compiler could see.
  uint64_t VisibleSuperclassSize = 0;

  /// In layout order. Source facts include unnamed bit-fields, and with them
  /// the zero-width one that Clang adds after a block that ends in a bit-field.
  std::vector<IvarFacts> Ivars;
  /// In layout order: @interface, extensions in reverse, @implementation.
  std::vector<IvarBlock> Blocks;

  /// The class's own flags; subclasses inherit them when linked. As in the
  /// runtime, a constructor implies the destructor flag.
  Tristate HasCxxCtor = false;
  Tristate HasCxxDtor = false;
  AllocMethods Overrides;

  /// The rules named by "objc-layout: ignore(...)" on or above the class.
  std::vector<std::string> IgnoredRules;

  bool operator==(const ClassFacts &) const = default;
};

/// A category that overrides one of the AllocMethods. Others are not kept.
struct CategoryFacts {
  std::string Class;
  std::string Name;
  Place Where;
  AllocMethods Overrides;

  bool operator==(const CategoryFacts &) const = default;
};

/// An ancestor that the unit saw declared but not implemented, such as UIView.
struct DeclaredClass {
  std::string Name;
  std::string Superclass;

  bool operator==(const DeclaredClass &) const = default;
};

/// A class whose @implementation is in a unit's text but gave no ClassFacts,
/// because an #if removed it or because it was ignored.
struct OmittedClass {
  std::string Name;
  Place Where;        ///< The name after @implementation.
  std::string Reason; ///< "an #if removes its @implementation"
  /// Set if the #if turned on a guess, so that the build may have the class.
  std::optional<Assumption> Guess;

  bool operator==(const OmittedClass &) const = default;
};

enum class RuntimeFamily { Apple, Gcc, Libobjc2 };

/// One source file compiled one way, or one architecture of one binary.
struct UnitFacts {
  std::string File;
  std::string Triple; ///< "arm64-apple-ios15.0.0"
  RuntimeFamily Family = RuntimeFamily::Apple;
  bool IsBinary = false;
  bool UsesArc = false;
  /// Equal for units that the build links together; empty if not known.
  std::string Product;
  /// Equal for units compiled with the same flags.
  uint64_t FlagsHash = 0;

  std::vector<ClassFacts> Classes;
  std::vector<OmittedClass> Omitted;
  std::vector<CategoryFacts> Categories;
  std::vector<DeclaredClass> Ancestors;
  /// The struct that was asked for by name, if the unit defines it.
  std::optional<FieldFacts> Struct;
  std::vector<Problem> Problems;

  bool operator==(const UnitFacts &) const = default;
};

/// A class outside the sources whose size was measured or typed in.
struct MeasuredClass {
  std::string Name;
  uint64_t UnalignedSize = 0;
  Place Where;
  /// Empty if it holds for every architecture.
  std::string Arch;
  /// As after realization, so with what the class inherits.
  Tristate HasCxxCtor, HasCxxDtor, HasCustomAWZ, CanAllocNonpointer;
  /// As Machine::platformName() has it. Empty if it holds for every platform.
  std::string Platform;
};

} // namespace objclayout

#endif
