#include "support/ShellWords.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

/// Copies a quoted string whose opening \p Quote is behind \p In.
static bool copyQuoted(char Quote, const char *&In, const char *End,
                       char *&Out) {
  for (; In != End && *In != Quote; *Out++ = *In++)
    if (Quote == '"' && *In == '\\' && In + 1 != End &&
        StringRef("\"\\$`").contains(In[1]))
      ++In;
  if (In == End)
    return false;
  ++In;
  return true;
}

bool splitShellWords(StringRef Command, std::string &Storage,
                     std::vector<StringRef> &Words) {
  Storage.resize(Command.size());
  char *Out = Storage.data();
  const char *In = Command.begin(), *End = Command.end();
  while ((In = std::find_if_not(In, End, isSpace)) != End) {
    char *Word = Out;
    bool HasQuotes = false;
    while (In != End && !isSpace(*In)) {
      char Next = *In++;
      if (Next == '"' || Next == '\'') {
        HasQuotes = true;
        if (!copyQuoted(Next, In, End, Out))
          return false;
      } else if (Next != '\\' || In == End) {
        *Out++ = Next;
      } else if (char Escaped = *In++; Escaped != '\n') {
        *Out++ = Escaped;
      }
    }
    if (Out != Word || HasQuotes)
      Words.emplace_back(Word, Out - Word);
  }
  return true;
}

} // namespace objclayout
