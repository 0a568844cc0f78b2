#include "project/targets/ScriptTokens.h"
#include "project/targets/BuildFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout::project {
namespace {

bool isWordCharacter(char C) { return isAlnum(C) || C == '_' || !isASCII(C); }

char closerOf(char Opener) {
  const size_t Index = StringRef("([{<").find(Opener);
  return Index == StringRef::npos ? Opener : ")]}>"[Index];
}

/// How the text between two quotes is read.
enum class Quoting { Raw, Escapes, EscapesAndCode };

class Tokenizer {
public:
  Tokenizer(StringRef Text, ScriptLanguage Language, StringRef Path)
      : Rest(Text), Counted(Text.begin()),
        IsRuby(Language == ScriptLanguage::Ruby), Path(Path) {}

  Expected<std::vector<ScriptToken>> run();

private:
  /// A Ruby string whose text begins on the next line: <<-EOS.
  struct HereDocument {
    StringRef Terminator;
    Quoting How;
    size_t Token;
  };

  unsigned line();
  void fail(unsigned At, const Twine &Message);
  void add(ScriptToken::Form Kind, const Twine &Text);
  bool skipBlank();
  void readHereDocuments();
  std::string readUntil(StringRef &Text, StringRef Closer, Quoting How);
  void addString(StringRef Closer, Quoting How);
  bool readSwiftString();
  bool readRubyLiteral();
  bool readPercentLiteral();
  void readPunctuation();

  StringRef Rest;
  const char *Counted;
  const bool IsRuby;
  StringRef Path;
  ScriptToken Next{.Line = 1, .StartsLine = true};
  std::vector<ScriptToken> Tokens;
  std::vector<size_t> OpenBrackets;
  std::vector<HereDocument> HereDocuments;
  std::optional<Problem> Failure;
};

unsigned Tokenizer::line() {
  return Next.Line +=
         std::count(std::exchange(Counted, Rest.begin()), Rest.begin(), '\n');
}

void Tokenizer::fail(unsigned At, const Twine &Message) {
  if (!Failure)
    Failure = {Severity::Error, {Path.str(), At}, Message.str()};
}

void Tokenizer::add(ScriptToken::Form Kind, const Twine &Text) {
  Next.Kind = Kind;
  Next.Text = Text.str();
  Tokens.push_back(std::exchange(Next, {.Line = Next.Line}));
}

bool Tokenizer::skipBlank() {
  if (IsRuby && Next.StartsLine && Rest.starts_with("=begin")) {
    Rest = Rest.substr(Rest.find("\n=end")).substr(strlen("\n=end"));
  } else if (Rest.consume_front("\n")) {
    Next.StartsLine = true;
    readHereDocuments();
  } else if (Rest.consume_front(";")) {
    Next.StartsLine = true;
  } else if (Rest.starts_with(IsRuby ? "#" : "//")) {
    Rest = Rest.substr(Rest.find('\n'));
  } else if (!IsRuby && Rest.consume_front("/*")) {
    for (size_t Depth = 1; Depth && !Rest.empty();) {
      if (Rest.consume_front("*/"))
        --Depth;
      else if (Rest.consume_front("/*"))
        ++Depth;
      else
        Rest = Rest.drop_front();
    }
  } else if (isSpace(Rest.front())) {
    Rest = Rest.drop_front();
  } else if (!Rest.consume_front("\\\n")) {
    return false;
  }
  return Next.FollowsSpace = true;
}

void Tokenizer::readHereDocuments() {
  for (const auto &[Terminator, How, Token] :
       std::exchange(HereDocuments, {})) {
    StringRef Body = Rest;
    StringRef Line;
    do {
      if (Rest.empty())
        return fail(Tokens[Token].Line, "the file ends inside this string");
      Line = Rest.take_front(Rest.find('\n'));
      Rest = Rest.substr(Line.size() + 1);
    } while (Line.trim() != Terminator);
    Body = Body.take_front(Line.begin() - Body.begin());
    Tokens[Token].Text = readUntil(Body, "", How);
  }
}

/// Takes a string's contents and \p Closer off \p Text. With no closer it takes
/// all.
std::string Tokenizer::readUntil(StringRef &Text, StringRef Closer,
                                 Quoting How) {
  StringRef CodeOpener = IsRuby ? "#{" : "\\(";
  std::string Contents;
  for (size_t Depth = 0; !Text.empty();) {
    if (!Closer.empty() && !Depth && Text.consume_front(Closer))
      return Contents;
    if (How == Quoting::EscapesAndCode && Text.consume_front(CodeOpener)) {
      size_t Open = 1;
      StringRef Code = Text.take_until([&](char C) {
        Open += C == CodeOpener.back();
        return C == closerOf(CodeOpener.back()) && !--Open;
      });
      Contents +=
          (Twine(Interpolation) + Code.trim() + Twine(Interpolation)).str();
      Text = Text.substr(Code.size() + 1);
      continue;
    }
    char Letter = Text.front();
    Text = Text.drop_front();
    if (Letter == '\\' && !Text.empty() &&
        (How == Quoting::EscapesAndCode ||
         (How == Quoting::Escapes &&
          (Text.starts_with("\\") || Text.starts_with(Closer))))) {
      Letter = Text.front() == 'n'   ? '\n'
               : Text.front() == 't' ? '\t'
                                     : Text[0];
      Text = Text.drop_front();
    } else if (Closer.size() == 1 && StringRef(")]}>").contains(Closer)) {
      Depth += Letter != Closer[0] && closerOf(Letter) == Closer[0];
      Depth -= Letter == Closer[0];
    }
    Contents += Letter;
  }
  if (!Closer.empty())
    fail(Next.Line, "the file ends inside this string; is it truncated?");
  return Contents;
}

void Tokenizer::addString(StringRef Closer, Quoting How) {
  add(ScriptToken::String, readUntil(Rest, Closer, How));
}

bool Tokenizer::readSwiftString() {
  StringRef Pounds =
      Rest.take_front(8).take_while([](char C) { return C == '#'; });
  for (StringRef Quote : {R"(""")", R"(")"})
    if (Rest.consume_front((Pounds + Quote).str())) {
      addString((Quote + Pounds).str(),
                Pounds.empty() ? Quoting::EscapesAndCode : Quoting::Raw);
      return true;
    }
  return false;
}

/// %w[a b], %q(text), %{text} and their kin.
bool Tokenizer::readPercentLiteral() {
  StringRef After = Rest.drop_front();
  const char Type = !After.empty() && isAlpha(After.front()) ? After[0] : 'Q';
  After.consume_front(StringRef(&Type, 1));
  if (After.empty() || !StringRef("([{<|!/").contains(After.front()))
    return false;
  const char Closer = closerOf(After.front());
  Rest = After.drop_front();
  const std::string Text =
      readUntil(Rest, StringRef(&Closer, 1),
                isUpper(Type) ? Quoting::EscapesAndCode : Quoting::Escapes);
  if (!StringRef("wWiI").contains(Type)) {
    add(ScriptToken::String, Text);
    return true;
  }
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  add(ScriptToken::Punctuation, "[");
  for (StringRef Word : Words) {
    add(ScriptToken::String, Word);
    add(ScriptToken::Punctuation, ",");
  }
  add(ScriptToken::Punctuation, "]");
  return true;
}

bool Tokenizer::readRubyLiteral() {
  StringRef Quote = Rest.take_front();
  // After a value, "/" divides, "%" is the remainder and ":" ends a key.
  const bool FollowsValue =
      !Next.StartsLine && (Tokens.back().Kind != ScriptToken::Punctuation ||
                           Tokens.back().closes());
  const bool MayBeginValue =
      !FollowsValue ||
      (Next.FollowsSpace && Rest.size() > 1 && !isSpace(Rest[1]));
  if (Quote == "'" || Quote == "\"") {
    Rest = Rest.drop_front();
    addString(Quote, Quote == "'" ? Quoting::Escapes : Quoting::EscapesAndCode);
    return true;
  }
  if (Quote == "`" || (Quote == "/" && MayBeginValue)) {
    // A command or a pattern is a string of unknown value.
    Rest = Rest.drop_front();
    readUntil(Rest, Quote, Quoting::Escapes);
    add(ScriptToken::String, Twine(Interpolation) + Twine(Interpolation));
    return true;
  }
  if (!MayBeginValue)
    return false;
  if (Quote == "%")
    return readPercentLiteral();
  if (StringRef Name = Rest.substr(1).take_while(isWordCharacter);
      Quote == ":" && !Name.empty()) {
    Rest = Rest.drop_front(Name.size() + 1);
    add(ScriptToken::String, Name);
    return true;
  }
  StringRef After = Rest;
  if (!After.consume_front("<<"))
    return false;
  After = After.ltrim("-~");
  const bool IsRaw = After.starts_with("'");
  StringRef Terminator = After.ltrim("'\"").take_while(isWordCharacter);
  if (Terminator.empty())
    return false;
  Rest = After.ltrim("'\"").drop_front(Terminator.size()).ltrim("'\"");
  HereDocuments.push_back({Terminator,
                           IsRaw ? Quoting::Raw : Quoting::EscapesAndCode,
                           Tokens.size()});
  add(ScriptToken::String, "");
  return true;
}

void Tokenizer::readPunctuation() {
  size_t Length = 1;
  for (StringRef Pair : {"+=", "-=", "==", "!=", "<=", ">=", "=>", "=~", "<<",
                         "::", "&&", "||", "??", "->", ".."})
    if (Rest.starts_with(Pair))
      Length = 2;
  add(ScriptToken::Punctuation, Rest.take_front(Length));
  Rest = Rest.drop_front(Length);
  const ScriptToken &Added = Tokens.back();
  if (Added.opens()) {
    OpenBrackets.push_back(Tokens.size() - 1);
    if (OpenBrackets.size() > MaxBuildFileNesting)
      fail(Added.Line, nestedTooDeeply());
  } else if (Added.closes()) {
    if (OpenBrackets.empty() ||
        closerOf(Tokens[OpenBrackets.back()].Text[0]) != Added.Text[0])
      return fail(Added.Line, "this '" + Added.Text + "' closes nothing");
    OpenBrackets.pop_back();
  }
}

Expected<std::vector<ScriptToken>> Tokenizer::run() {
  constexpr size_t MaxTokens = 1'000'000;
  while (!Rest.empty() && !Failure) {
    if (skipBlank())
      continue;
    line();
    if (Tokens.size() > MaxTokens)
      fail(Next.Line, "has more than a million tokens, the most that are read");
    if (IsRuby ? readRubyLiteral() : readSwiftString())
      continue;
    StringRef Word = Rest.take_while(isWordCharacter);
    if (Word.empty()) {
      readPunctuation();
      continue;
    }
    add(ScriptToken::Word, Word);
    Rest = Rest.drop_front(Word.size());
  }
  if (!OpenBrackets.empty())
    fail(Tokens[OpenBrackets.back()].Line,
         "the file ends before this '" + Tokens[OpenBrackets.back()].Text +
             "' is closed; is it truncated?");
  if (Failure)
    return errorAt(Failure->Where, Failure->Message);
  return std::move(Tokens);
}

} // namespace

Expected<std::vector<ScriptToken>>
tokenizeScript(StringRef Text, ScriptLanguage Language, StringRef Path) {
  return Tokenizer(Text, Language, Path).run();
}

const ScriptToken &TokenCursor::peek(size_t Ahead) const {
  static const ScriptToken End{.StartsLine = true};
  return Ahead < Rest.size() ? Rest[Ahead] : End;
}

const ScriptToken &TokenCursor::take() {
  const ScriptToken &Token = peek();
  Rest = Rest.drop_front(!Rest.empty());
  return Token;
}

bool TokenCursor::accept(StringRef Spelling) {
  if (!peek().is(Spelling))
    return false;
  take();
  return true;
}

void TokenCursor::skip() {
  size_t Depth = 0;
  do {
    const ScriptToken &Token = take();
    Depth += Token.opens();
    Depth -= Depth && Token.closes();
  } while (Depth && !atEnd());
}

} // namespace objclayout::project
