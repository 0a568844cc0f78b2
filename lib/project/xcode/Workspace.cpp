#include "project/xcode/Workspace.h"
#include "project/targets/BuildFile.h"
#include "project/xcode/Xml.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

static Expected<XmlElement> readXml(StringRef Path, StringRef RootName,
                                    Disk &Files) {
  Expected<std::string> Text = readBuildFile(Path, Files);
  if (!Text)
    return Text.takeError();
  Expected<XmlElement> Root = parseXml(*Text, Path);
  if (Root && Root->Name != RootName)
    return errorAt({Path.str(), Root->Line},
                   "expected <" + RootName + ">, not <" + Root->Name + ">");
  return Root;
}

/// A location such as "group:App.xcodeproj" says what its path starts from.
static std::string locate(StringRef Location, StringRef Group,
                          StringRef Container) {
  auto [Kind, Path] = Location.split(':');
  StringRef Folder = sys::path::parent_path(Container);
  // The workspace inside a project.
  if (Kind == "self" && Folder.ends_with(".xcodeproj"))
    return Folder.str();
  return absolutePath(Path, Kind == "group" ? Group : Folder);
}

static void addMembers(const XmlElement &Group, StringRef Folder,
                       StringRef Workspace, std::vector<std::string> &Members) {
  for (const XmlElement &Child : Group.Children) {
    std::string Path = locate(Child.attribute("location"), Folder, Workspace);
    addMembers(Child, Path, Workspace, Members);
    if (Child.Name == "FileRef")
      Members.push_back(std::move(Path));
  }
}

Expected<std::vector<std::string>> readWorkspace(StringRef Path, Disk &Files) {
  Expected<XmlElement> Root =
      readXml((Path + "/contents.xcworkspacedata").str(), "Workspace", Files);
  if (!Root)
    return Root.takeError();
  std::vector<std::string> Members;
  addMembers(*Root, sys::path::parent_path(Path), Path, Members);
  return Members;
}

std::vector<std::string> listSchemes(StringRef Container, Disk &Files) {
  std::vector<std::string> Owners = {(Container + "/xcshareddata").str()};
  for (const FolderEntry &User :
       Files.listIfPresent((Container + "/xcuserdata").str()))
    Owners.push_back(User.Path);
  std::vector<std::string> Schemes;
  for (const std::string &Owner : Owners)
    for (const FolderEntry &Entry : Files.listIfPresent(Owner + "/xcschemes"))
      if (Entry.Path.ends_with(".xcscheme"))
        Schemes.push_back(Entry.Path);
  return Schemes;
}

Expected<SchemeFile> readScheme(StringRef Path, StringRef Container,
                                Disk &Files) {
  Expected<XmlElement> Root = readXml(Path, "Scheme", Files);
  if (!Root)
    return Root.takeError();
  auto AddTargets = [&](const XmlElement &Entry,
                        std::vector<SchemeFile::Target> &Targets) {
    for (const XmlElement *One : Entry.descendants("BuildableReference"))
      Targets.push_back(
          {locate(One->attribute("ReferencedContainer"), "", Container),
           One->attribute("BlueprintIdentifier").str(),
           One->attribute("BlueprintName").str()});
  };
  SchemeFile Scheme;
  for (const XmlElement *Entry : Root->descendants("BuildActionEntry"))
    AddTargets(*Entry, Entry->attribute("buildForArchiving") == "NO" &&
                               Entry->attribute("buildForRunning") == "NO"
                           ? Scheme.Tests
                           : Scheme.Targets);
  for (const XmlElement *Entry : Root->descendants("TestableReference"))
    AddTargets(*Entry, Scheme.Tests);
  for (const XmlElement *Action : Root->descendants("ArchiveAction"))
    Scheme.ArchiveConfiguration = Action->attribute("buildConfiguration");
  return Scheme;
}

} // namespace objclayout::project
