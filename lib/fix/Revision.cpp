#include "fix/Revision.h"
#include "support/Files.h"
#include "support/Path.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>

using namespace llvm;

namespace objclayout {

Revision::Revision(std::string Original)
    : Original(std::move(Original)), Text(this->Original),
      Untouched{{0, 0, Text.size()}} {}

void Revision::apply(std::vector<const Edit *> Edits) {
  sort(Edits,
       [](const Edit *A, const Edit *B) { return A->Offset < B->Offset; });
  std::string NewText;
  std::vector<Kept> Still;
  ArrayRef<Kept> Rest = Untouched;
  auto Copy = [&](uint64_t Begin, uint64_t End) {
    Rest = Rest.drop_while([&](const Kept &Part) {
      return Part.NewOffset + Part.Length <= Begin;
    });
    for (const Kept &Part : Rest) {
      if (Part.NewOffset >= End)
        break;
      const uint64_t From = std::max(Begin, Part.NewOffset);
      Still.push_back({Part.OldOffset + From - Part.NewOffset,
                       NewText.size() + From - Begin,
                       std::min(End, Part.NewOffset + Part.Length) - From});
    }
    NewText.append(Text, Begin, End - Begin);
  };
  uint64_t Done = 0;
  for (const Edit *Change : Edits) {
    assert(Change->Offset >= Done && "edits overlap");
    Copy(Done, Change->Offset);
    NewText += Change->Text;
    Done = Change->Offset + Change->Length;
  }
  Copy(Done, Text.size());
  Text = std::move(NewText);
  Untouched = std::move(Still);
}

namespace {

struct DiffLine {
  char Mark = ' ';
  StringRef Text;
};

} // namespace

static StringRef lineAt(StringRef Text, size_t Offset) {
  const size_t End = Text.find('\n', Offset);
  return Text.slice(Offset, End == StringRef::npos ? End : End + 1);
}

static void writeHunk(raw_ostream &OS, ArrayRef<DiffLine> Lines,
                      size_t OldStart, size_t NewStart) {
  auto CountBut = [&](char Mark) {
    return count_if(Lines, [&](const DiffLine &L) { return L.Mark != Mark; });
  };
  OS << "@@ -" << OldStart << ',' << CountBut('+') << " +" << NewStart << ','
     << CountBut('-') << " @@\n";
  for (const DiffLine &Line : Lines) {
    OS << Line.Mark << Line.Text;
    if (!Line.Text.ends_with("\n"))
      OS << "\n\\ No newline at end of file\n";
  }
}

static void writeChanges(raw_ostream &OS, ArrayRef<DiffLine> Lines) {
  constexpr size_t Context = 3;
  size_t OldLine = 1, NewLine = 1, Counted = 0;
  for (size_t First = 0; First < Lines.size(); ++First) {
    if (Lines[First].Mark == ' ')
      continue;
    size_t Last = First;
    for (size_t I = First; I < Lines.size() && I <= Last + 2 * Context + 1; ++I)
      if (Lines[I].Mark != ' ')
        Last = I;
    for (; Counted + Context < First; ++Counted) {
      OldLine += Lines[Counted].Mark != '+';
      NewLine += Lines[Counted].Mark != '-';
    }
    writeHunk(OS, Lines.take_front(Last + 1 + Context).drop_front(Counted),
              OldLine, NewLine);
    First = Last;
  }
}

void Revision::writeHunks(raw_ostream &OS) const {
  std::vector<DiffLine> Lines, Added;
  size_t OldDone = 0;
  auto CatchUp = [&](size_t OldOffset) {
    for (; OldDone < OldOffset; OldDone += Lines.back().Text.size())
      Lines.push_back({'-', lineAt(Original, OldDone)});
    append_range(Lines, std::exchange(Added, {}));
  };
  ArrayRef<Kept> Rest = Untouched;
  for (size_t Offset = 0; Offset < Text.size();) {
    const StringRef Line = lineAt(Text, Offset);
    Rest = Rest.drop_while([&](const Kept &Part) {
      return Part.NewOffset + Part.Length <= Offset;
    });
    const bool IsKept = !Rest.empty() && Rest[0].NewOffset <= Offset;
    const size_t Old =
        IsKept ? Rest[0].OldOffset + Offset - Rest[0].NewOffset : 0;
    if (IsKept && Old >= OldDone && (!Old || Original[Old - 1] == '\n') &&
        lineAt(Original, Old) == Line) {
      CatchUp(Old);
      Lines.push_back({' ', Line});
      OldDone += Line.size();
    } else {
      Added.push_back({'+', Line});
    }
    Offset += Line.size();
  }
  CatchUp(Original.size());
  writeChanges(OS, Lines);
}

/// As git writes it: a tab ends a name with spaces, and others are quoted.
static void writeName(raw_ostream &OS, const std::string &Name) {
  auto IsSpecial = [](unsigned char C) {
    return C < ' ' || C == '"' || C == '\\';
  };
  if (none_of(Name, IsSpecial)) {
    OS << Name << (StringRef(Name).contains(' ') ? "\t\n" : "\n");
    return;
  }
  OS << '"';
  for (unsigned char C : Name)
    IsSpecial(C) ? OS << format("\\%03o", C) : OS << C;
  OS << "\"\n";
}

void writeUnifiedDiff(raw_ostream &OS, const Revisions &Files, StringRef Base) {
  for (const auto &[Path, File] : Files) {
    if (File.text() == File.original())
      continue;
    const std::string Name = relativePath(Path, Base).ltrim('/').str();
    writeName(OS << "--- ", "a/" + Name);
    writeName(OS << "+++ ", "b/" + Name);
    File.writeHunks(OS);
  }
}

Error saveRevisions(const Revisions &Files) {
  for (const auto &[Path, File] : Files) {
    auto Now = MemoryBuffer::getFile(Path);
    if (!Now || (*Now)->getBuffer() != File.original())
      return errorAt({Path}, "changed while it was being fixed, so no file was "
                             "written; run fix again");
  }
  // An interrupt waits, or an ivar could leave one file and not reach the
  // other.
  sigset_t Interrupts, Previous;
  sigemptyset(&Interrupts);
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    sigaddset(&Interrupts, Signal);
  sigprocmask(SIG_BLOCK, &Interrupts, &Previous);
  const scope_exit Unblock(
      [&] { sigprocmask(SIG_SETMASK, &Previous, nullptr); });

  auto Save = [](StringRef Path, StringRef Text) {
    return writeFile(Path, [&](raw_ostream &OS) { OS << Text; });
  };
  for (auto Next = Files.begin(); Next != Files.end(); ++Next) {
    Error Failure = Save(Next->first, Next->second.text());
    if (!Failure)
      continue;
    for (const auto &[Path, File] : make_range(Files.begin(), Next))
      Failure = joinErrors(std::move(Failure), Save(Path, File.original()));
    return Failure;
  }
  return Error::success();
}

} // namespace objclayout
