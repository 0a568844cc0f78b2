// Which classes the project's code inspects through the runtime. A class counts
// if a method of it, or of a class above or below it, calls one of the given
// functions and uses self; or if any code that calls one names the class.
// Calling a helper that wraps such a function is as good as calling it.

#ifndef OBJCLAYOUT_SAVINGS_REFLECTION_H
#define OBJCLAYOUT_SAVINGS_REFLECTION_H

#include "savings/ProjectText.h"

namespace objclayout {

class ReflectionFinder {
public:
  /// \p Functions are the likes of "class_copyIvarList"; "defs" means @defs.
  ReflectionFinder(ProjectText &Project, std::vector<std::string> Functions)
      : Project(Project), Unsearched(std::move(Functions)) {}

  /// Where code reflects over the class. \p Family are the containers of the
  /// class and of those below it.
  std::optional<Place> over(const ClassLayout &Class,
                            llvm::ArrayRef<const ContainerText *> Family);

private:
  void search();

  ProjectText &Project;
  std::vector<std::string> Unsearched;
  /// The classes with a method that reflects, and all names in code that does.
  llvm::StringMap<Place> ReflectingClasses, ReflectedNames;
};

} // namespace objclayout

#endif
