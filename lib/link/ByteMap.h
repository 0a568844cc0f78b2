// Every byte of an allocation, with a label that says why it is there.

#ifndef OBJCLAYOUT_LINK_BYTEMAP_H
#define OBJCLAYOUT_LINK_BYTEMAP_H

#include "link/Program.h"

namespace objclayout {

struct Span {
  enum class Use {
    Header,      ///< GNUstep's retain count, in front of the object.
    Isa,         ///< Unless a root class in the inputs declares it otherwise.
    Inherited,   ///< All that follows isa in the superclasses, in one piece.
    Hidden,      ///< The ivars of a superclass outside the inputs.
    Ivar,        ///< Or a member of a struct.
    BitFields,   ///< A run of them that share bytes.
    Hole,        ///< Between ivars.
    Slide,       ///< A hole that only the rounding of the slide explains.
    TailPadding, ///< Up to class_getInstanceSize, or to a struct's size.
    ExtraBytes,
    Rounding, ///< Up to instanceSize.
    Slack,    ///< Up to the allocator's size class.
  };

  Use Kind = Use::Ivar;
  /// In bytes from the object's address, so negative for the header.
  int64_t Offset = 0;
  /// May be 0: an empty array, or hidden ivars of unknown size.
  uint64_t Size = 0;
  std::string Label; ///< "_name", "hole", "_a:1, _b:3"
  std::string Type;  ///< Of an ivar or isa.
  std::string Note;  ///< "_name needs 8-byte alignment"
  /// The class whose part of the object this is; empty after the last ivar.
  llvm::StringRef Owner;
  bool IsInherited = false;
  /// The one ivar or member, or the run of bit-fields.
  llvm::SmallVector<const FieldFacts *, 1> Fields;
  /// If set, the Fields are among this class's Ivars.
  const ClassFacts *Class = nullptr;
  /// The members and holes of a struct, which add up to Size.
  std::vector<Span> Parts;

  /// Whether the bytes hold nothing.
  bool isWaste() const;
};

/// "ivar", "tail-padding", ...
llvm::StringRef spanKindName(Span::Use Kind);

enum class Inheritance {
  Folded,  ///< isa, the system's bytes and the rest: costs only its own ivars.
  ByClass, ///< Each superclass's ivars: costs the whole chain.
};

/// In address order, without gaps; the sizes add up to Size.Calloc. Empty for
/// an unknown class. Reads Facts, Slide, InheritedSize and Size, so a repacked
/// copy of a layout must have all of them updated.
std::vector<Span> byteMap(const ClassLayout &Class, Inheritance Detail);

/// The members and holes of a struct; the sizes add up to its size.
std::vector<Span> byteMap(const FieldFacts &Struct);

/// The holes among the class's own ivars, and what is allocated after the last
/// of them. What follows a superclass's ivars is that class's waste, so a class
/// without ivars has none. Of a lower bound only the inner holes are certain.
uint64_t wasteOf(const ClassLayout &Class);

/// How many bytes the class must lose to be allocated less. None if no object
/// is, or if the answer rests on the size of a superclass that hides its ivars.
std::optional<uint64_t> bytesToSmallerClass(const ClassLayout &Class);

} // namespace objclayout

#endif
