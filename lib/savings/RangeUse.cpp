// Judges each place where an ivar's address is taken, by the statement around
// it. Macros in the statement are expanded, in each of their definitions.
//
//   os_unfair_lock_lock(&_lock);             one value: harmless
//   [data getBytes:&_n length:sizeof(_n)];   its own size: harmless
//   memset(&_a, 0, 12);                      another size: a range
//   (&_x)[i], (char *)&_z - (char *)&_x      arithmetic: a range
//   glUniform3fv(at, 1, &_x);                a number, to an unknown function:
//   a range

#include "savings/OrderUse.h"
#include "support/FileKinds.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

using Words = SmallVector<StringRef, 32>;

namespace {

/// The tokens of one statement. An index out of range gives an empty token.
struct Statement {
  ArrayRef<StringRef> Tokens;

  StringRef operator[](int Index) const {
    return size_t(Index) < Tokens.size() ? Tokens[Index] : "";
  }
  bool isAny(int Index, std::initializer_list<StringRef> Some) const {
    return is_contained(Some, (*this)[Index]);
  }
  /// Going from \p Index by \p Step, the first bracket that leads outward; or
  /// the index just outside the statement.
  int enclosing(int Index, int Step) const {
    for (int Depth = 0; size_t(Index += Step) < Tokens.size();) {
      Depth += Step * (isAny(Index, {"(", "["}) - isAny(Index, {")", "]"}));
      if (Depth < 0)
        break;
    }
    return Index;
  }
  /// Whether a value ends here, so that an '&' or '(' after it is binary or a
  /// call.
  bool endsValue(int Index) const {
    if ((*this)[Index] == ")")
      return (*this)[Index - 1] != "*" && !(*this)[Index - 1].ends_with("_t") &&
             !isAny(Index - 1, {"long", "NSUInteger", "Ptr"});
    return (*this)[Index] == "]" ||
           (!(*this)[Index].empty() && (*this)[Index] != "return" &&
            (isWord((*this)[Index]) || isDigit((*this)[Index][0])));
  }
  /// The tokens strictly between two indices.
  ArrayRef<StringRef> between(int Open, int Close) const {
    return Tokens.take_front(Close).drop_front(std::min(Open + 1, Close));
  }
};

/// An expression, as the token indices [First, Last], and the casts that were
/// taken into it.
struct Operand {
  int First = 0, Last = 0;
  Words Casts;

  /// Takes in the parentheses and casts around it.
  void widen(const Statement &Code) {
    for (;;) {
      if (Code[First - 1] == "(" && Code[Last + 1] == ")" &&
          !Code.endsValue(First - 2)) {
        --First;
        ++Last;
      } else if (const int Open = Code.enclosing(First - 1, -1);
                 Code[First - 1] == ")" && Open >= 0 &&
                 !Code.endsValue(Open - 1)) {
        append_range(Casts, Code.between(Open, First - 1));
        First = Open;
      } else if (Code[First - 1] == "(" && Code[First - 2] == ">") {
        // reinterpret_cast<char *>(...)
        Casts.append({Code[First - 4], Code[First - 3]});
        while (First > 0 && !Code[First].ends_with("_cast"))
          --First;
        ++Last;
      } else {
        return;
      }
    }
  }
  bool isCastToData() const {
    return is_contained(Casts, "*") && Casts.back() == "*" &&
           !is_contained(ArrayRef(Casts).take_back(3), "void");
  }
  bool isCastToPointerSlot() const {
    return Casts.size() > 2 && Casts.back() == "*" && Casts.end()[-2] == "*";
  }
  /// "(struct sockaddr *)" or "(Vector *)", but not "(CGFloat *)".
  bool isCastToStruct() const {
    const StringRef Type = Casts.size() > 1 ? Casts.end()[-2] : "";
    return is_contained(Casts, "struct") ||
           (!Type.empty() && isUpper(Type[0]) &&
            none_of(std::array{"float", "double", "int", "char", "byte",
                               "short", "bool"},
                    [&](StringRef Scalar) {
                      return Type.contains_insensitive(Scalar);
                    }));
  }
  bool isInArithmetic(const Statement &Code) const {
    return Code.isAny(Last + 1, {"+", "-", "[", "<", ">", "<=", ">="}) ||
           Code.isAny(First - 1, {"+", "-", "<", ">", "<=", ">="});
  }
};

enum class SizeArgument { None, Own, Other };

} // namespace

/// What the sizeof expressions among the arguments of a call measure.
static SizeArgument sizeArgument(const Statement &Code, int Open, int Close,
                                 const IvarFacts &Ivar) {
  SizeArgument Result = SizeArgument::None;
  for (int Index = Open + 1; Index < Close; ++Index) {
    // What is allocated for a pointer is no length of the ivar.
    if (Code[Index].ends_with("alloc") && Code[Index + 1] == "(")
      Index = Code.enclosing(Index + 1, 1);
    if (!Code.isAny(Index, {"sizeof", "offsetof", "class_getInstanceSize"}))
      continue;
    const int End =
        Code[Index + 1] == "(" ? Code.enclosing(Index + 1, 1) : Index + 1;
    const auto Measured = Code.between(Index, End + 1);
    const std::string Type = join(Code.between(Index + 1, End), " ");
    if (Code[Index] != "sizeof" || Code.isAny(Index - 1, {"*", "+"}) ||
        Code.isAny(End + 1, {"*", "+", "<<"}) ||
        !(is_contained(Measured, Ivar.Name) || Type == Ivar.Type))
      return SizeArgument::Other;
    Result = SizeArgument::Own;
  }
  return Result;
}

static bool takesLength(StringRef Callee) {
  Callee.consume_front("__builtin_");
  return Callee.starts_with("mem") || Callee.starts_with("vDSP_") ||
         is_contained({"bzero", "bcopy",  "bcmp",   "read",      "write",
                       "pread", "pwrite", "fread",  "fwrite",    "send",
                       "recv",  "copy",   "copy_n", "fill",      "fill_n",
                       "crc32", "length", "count",  "maxLength", "range"},
                      Callee) ||
         Callee.ends_with("Bytes") || Callee.ends_with("BytesNoCopy");
}

static bool takesOneValue(StringRef Callee) {
  return !Callee.contains_insensitive("block") &&
         any_of(
             std::array{"lock", "atomic", "once", "pthread_", "context",
                        "AssociatedObject", "_specific", "scan", "error"},
             [&](StringRef Part) { return Callee.contains_insensitive(Part); });
}

/// Whether an argument looks like a length that is not the ivar's.
static bool hasLength(ArrayRef<StringRef> Arguments, const IvarFacts &Ivar) {
  return any_of(Arguments, [&](StringRef Part) {
    uint64_t Number = 0;
    if (!Part.consumeInteger(0, Number))
      return Number > Ivar.Size;
    return Part != Ivar.Name && Part != "sizeof" &&
           any_of(std::array{"size", "len", "bytes"}, [&](StringRef Sign) {
             return Part.contains_insensitive(Sign);
           });
  });
}

/// Whether the project declares the function with a pointer to the ivar's type
/// among its parameters.
static bool takesTypeOf(StringRef Function, const IvarFacts &Ivar,
                        ProjectText &Project) {
  const StringRef Type = StringRef(Ivar.Type).substr(Ivar.Type.rfind(' ') + 1);
  for (const SourceFile *File :
       Project.filesUsing(Function, NameIndex::Use::Anywhere))
    for (unsigned Name : File->mentions(Function))
      if (File->spelling(Name + 1) == "(")
        for (unsigned Index : seq(Name + 1, File->skipBrackets(Name + 1)))
          if (File->spelling(Index) == Type &&
              File->spelling(Index + 1) == "*" &&
              File->spelling(Index + 2) != ")")
            return true;
  return false;
}

/// Whether the ivar named at \p Index is used to reach others. \p HasTwin says
/// that the next ivar is of its type.
static bool reachesOthers(const Statement &Code, int Index,
                          const IvarFacts &Ivar, bool HasTwin,
                          ProjectText &Project) {
  if (Code[Index - 1] == ".")
    return false;
  const int Call = Code.enclosing(Index, -1);
  if (Code[Call - 1].ends_with("offsetof"))
    return true;
  if (Code[Call - 1] == "sizeof")
    return Code[Index + 1] == ")" && Code[Index + 2] == "+" &&
           Code[Index + 3] == "sizeof";

  Operand Address{Index, Index};
  while (Code.isAny(Address.First - 1, {"->", "."}))
    Address.First = Code.isAny(Address.First - 2, {")", "]"})
                        ? Code.enclosing(Address.First - 2, -1)
                        : Address.First - 2;
  while (Code[Address.Last + 1] == ".")
    Address.Last += 2;
  Address.widen(Code);
  // Through a pointer, or within an array, the address is not an ivar's.
  if (Code[Address.First - 1] != "&" || Code.endsValue(Address.First - 2) ||
      Code.isAny(Address.Last + 1, {"->", "["}))
    return false;
  Address = {Address.First - 1, Address.Last};
  Address.widen(Code);
  if (Address.isInArithmetic(Code))
    return true;

  const int Open = Code.enclosing(Address.First, -1),
            Close = Code.enclosing(Address.Last, 1);
  const bool IsMessage = Code[Open] == "[";
  const bool IsCall = Code[Open] == "(" && isWord(Code[Open - 1]) &&
                      !Code.isAny(Open - 1, {"if", "for", "while", "return"});
  // "*(void **)&_p = q" and "fill((void **)&_p, n)" store one pointer.
  if (Ivar.Kind == FieldFacts::Form::Pointer && !HasTwin &&
      Address.isCastToPointerSlot() &&
      (Code[Address.First - 1] == "*" ||
       (IsCall && !takesLength(Code[Open - 1]))))
    return false;
  // "destroy((Base *)&_derived)" is how C passes a struct as its first member.
  if (Ivar.Kind == FieldFacts::Form::Struct && !HasTwin && IsCall &&
      Address.isCastToStruct() && Open == Address.First - 1 &&
      Close == Address.Last + 1)
    return false;
  if (!IsMessage && !IsCall) {
    if (Code.isAny(Address.First - 1, {"==", "!="}) ||
        Code.isAny(Address.Last + 1, {"==", "!="}))
      return false;
    // It is kept or returned. Only a pointer to a whole struct is plain enough.
    return Ivar.Kind != FieldFacts::Form::Struct || HasTwin ||
           !Address.Casts.empty() || is_contained(Code.Tokens, "void");
  }
  if (const SizeArgument Size = sizeArgument(Code, Open, Close, Ivar);
      Size != SizeArgument::None)
    return Size == SizeArgument::Other;
  if (uint64_t Length = 0;
      Code[Close - 3] == "length" && !Code[Close - 1].getAsInteger(0, Length))
    return Length > Ivar.Size;
  const StringRef Callee = Code[IsMessage ? Address.First - 2 : Open - 1];
  for (int Part = Open; IsMessage && Part < Close; ++Part)
    if (Code[Part + 1] == ":" && takesLength(Code[Part]))
      return true;
  if (takesLength(Callee) || takesOneValue(Callee))
    return takesLength(Callee);
  // Methods and functions fill in objects, structs and pointers all the time,
  // and methods numbers too. A C function may well take a number as a range.
  using enum FieldFacts::Form;
  const bool IsRoutine =
      Ivar.Kind == Object ||
      (!HasTwin && (IsMessage || Ivar.Kind == Struct || Ivar.Kind == Pointer));
  if (!IsRoutine || Address.isCastToData())
    return true;
  // A function that is declared to take the struct has a length for other data.
  return hasLength(Code.between(Open, Close), Ivar) &&
         (!IsCall || Ivar.Kind != Struct ||
          !takesTypeOf(Callee, Ivar, Project));
}

/// Whether the "self" at \p Index is treated as bytes or as a struct.
static bool treatsSelfAsData(const Statement &Code, int Index) {
  Operand Self{Index, Index};
  Self.widen(Code);
  if (Self.Casts.empty() || Code.isAny(Index + 1, {"->", "."}))
    return false;
  const int Open = Code.enclosing(Self.First, -1);
  return Code.isAny(Self.Last + 1, {"+", "["}) ||
         (Code[Open - 1].starts_with("mem") || Code[Open - 1] == "bzero") ||
         (Self.isCastToData() && any_of(Self.Casts, [](StringRef Word) {
            return is_contained(
                {"__bridge", "struct", "char", "uint8_t", "void"}, Word);
          }));
}

static Words statementAround(const SourceFile &File, unsigned Token) {
  if (File.tokens()[Token].isDirective())
    return Words(File.directive(Token).Arguments);
  // Generated tables can make a statement of any length.
  constexpr unsigned MaxReach = 200;
  auto IsEnd = [&](unsigned Index) {
    return is_contained({";", "{", "}", ""}, File.spelling(Index));
  };
  unsigned Index = Token;
  while (Token - Index < MaxReach && !IsEnd(Index - 1))
    --Index;
  Words Tokens;
  for (; !IsEnd(Index) && Index < Token + MaxReach; ++Index)
    if (File.tokens()[Index].isCode())
      Tokens.push_back(File.spelling(Index));
  return Tokens;
}

/// \p Code with the call at \p Name replaced by the macro's body.
static Words expand(const Statement &Code, int Name, const MacroText &Macro) {
  const int Close = Code.enclosing(Name + 1, 1);
  SmallVector<ArrayRef<StringRef>> Arguments;
  for (int Start = Name + 1, Index = Start + 1; Index <= Close; ++Index) {
    const bool IsLast = Arguments.size() + 1 >= Macro.Parameters.size();
    if (Index == Close || (Code[Index] == "," && !IsLast))
      Arguments.push_back(Code.between(std::exchange(Start, Index), Index));
    else if (Code.isAny(Index, {"(", "["}))
      Index = std::min(Code.enclosing(Index, 1), Close - 1);
  }
  Words Tokens(Code.Tokens.take_front(Name));
  for (StringRef Part : Macro.Body) {
    const size_t Number =
        find(Macro.Parameters, Part) - Macro.Parameters.begin();
    if (Number < std::min(Macro.Parameters.size(), Arguments.size()))
      append_range(Tokens, Arguments[Number]);
    else
      Tokens.push_back(Part);
  }
  append_range(Tokens, Code.between(Close, Code.Tokens.size()));
  return Tokens;
}

/// Whether \p Test holds for a use of \p Name, as written or in an expansion of
/// a macro that it is given to.
static bool anyUse(const Statement &Code, StringRef Name, ProjectText &Project,
                   function_ref<bool(const Statement &, int)> Test,
                   unsigned ExpansionsLeft = 3) {
  for (int Index = 0; size_t(Index) < Code.Tokens.size(); ++Index) {
    if (Code[Index] != Name)
      continue;
    if (Test(Code, Index))
      return true;
    for (int Open = Index;
         ExpansionsLeft && (Open = Code.enclosing(Open, -1)) > 0;)
      for (const MacroText &Macro : Project.definitionsOf(Code[Open - 1]))
        if (Macro.TakesArguments &&
            anyUse({expand(Code, Open - 1, Macro)}, Name, Project, Test,
                   ExpansionsLeft - 1))
          return true;
  }
  return false;
}

/// Whether what stands before "->" may be an object of the family. A variable
/// is not, unless some statement has it beside such a class or an inferred
/// type.
static bool mayBeOfFamily(const SourceFile &File, StringRef Base,
                          ArrayRef<const ContainerText *> Family,
                          ProjectText &Project) {
  if (!isWord(Base) || Base == "self" || !Project.definitionsOf(Base).empty())
    return true;
  auto MayBeItsType = [&](StringRef Word) {
    return Word.ends_with("auto") || Word.contains("auto_type") ||
           Word.contains("typeof") ||
           any_of(Family, [&](const ContainerText *Each) {
             return Word.starts_with(Each->Class);
           });
  };
  // "_token" may be the ivar of a property "token".
  for (StringRef Name : {Base, Base.ltrim('_')})
    for (const SourceFile *Other :
         Project.filesUsing(Name, NameIndex::Use::Anywhere))
      if (Other == &File || isHeader(Other->path()))
        for (unsigned Use : Other->mentions(Name))
          if (any_of(statementAround(*Other, Use), MayBeItsType))
            return true;
  return false;
}

std::optional<Obstacle> findRangeUse(const ClassText &Text,
                                     ArrayRef<const ContainerText *> Family,
                                     ProjectText &Project) {
  std::optional<Place> Where;
  auto Search = [&](StringRef Name, bool IsInHeader,
                    function_ref<bool(const Statement &, int)> Test) {
    auto Try = [&](const SourceFile &File, unsigned Token) {
      if (!Where &&
          anyUse({statementAround(File, Token)}, Name, Project, Test) &&
          (&File == Text.Implementation || File.spelling(Token - 1) != "->" ||
           mayBeOfFamily(File, File.spelling(Token - 2), Family, Project)))
        Where = File.placeOf(File.tokens()[Token].Begin);
    };
    for (const ContainerText *Container : Family) {
      const ArrayRef<unsigned> Uses = Container->File->mentions(Name);
      for (const auto *Use = lower_bound(Uses, Container->Begin);
           Container->IsImplementation && Use != Uses.end() &&
           Container->contains(*Use);
           ++Use)
        Try(*Container->File, *Use);
    }
    if (Name == "self")
      return Where.has_value();
    for (const MacroText &Macro : Project.macrosNaming(Name))
      if (!Where && anyUse({Macro.Body}, Name, Project, Test))
        Where = Macro.Where;
    // Other code reaches an ivar through "->", if it sees the declaration.
    std::vector<const SourceFile *> Files = {Text.Implementation};
    if (IsInHeader)
      append_range(Files, Project.filesUsing(Name, NameIndex::Use::Member));
    for (const SourceFile *File : Files)
      for (unsigned Token : File->mentions(Name))
        if (File->spelling(Token - 1) == "->" ||
            (File->spelling(Token - 1) == "," &&
             File->spelling(Token - 4).ends_with("offsetof")))
          Try(*File, Token);
    return Where.has_value();
  };

  const std::vector<IvarFacts> &Ivars = Text.Class->Facts->Ivars;
  for (const IvarFacts &Ivar : Ivars) {
    const bool HasTwin = &Ivar != &Ivars.back() && (&Ivar)[1].Type == Ivar.Type;
    if (!Ivar.Name.empty() &&
        Search(Ivar.Name, Ivar.Where.File != Text.Implementation->path(),
               [&](const Statement &Code, int Index) {
                 return reachesOthers(Code, Index, Ivar, HasTwin, Project);
               }))
      return Obstacle{0, *Where,
                      "code may reach other ivars from the address of '" +
                          Ivar.Name + "'"};
  }
  if (Search("self", /*IsInHeader=*/false, treatsSelfAsData))
    return Obstacle{0, *Where, "code treats the object as raw memory"};
  return std::nullopt;
}

} // namespace objclayout
